import { assertEquals } from "@std/assert";
import { shellEffects } from "../../lib/shell/analyse.ts";
import { analyse, assertAllHave, assertChanges, assertNoneHas, HOME, PROJECT, withHome } from "./support.ts";

Deno.test("every spelling of the home leads to it", () => {
  assertAllHave("-r ~", [
    "rm -rf ~",
    "rm -rf ~/",
    "rm -rf ~dev",
    'rm -rf "$HOME"',
    'rm -rf "${HOME:?}"/',
    'rm -rf "${HOME:-/tmp}"',
    "rm -rf /belay-absent/$USER",
    'rm -rf "${PWD%/*}"',
    'rm -rf "${PWD/\\/project/}"',
    'rm -rf "$(dirname "$PWD")"',
    'rm -rf "$(cd .. && pwd)"',
    "rm -rf `echo ~`",
    'rm -rf "$(realpath ..)"',
    "rm -rf $'/belay-absent/\\x64ev'",
    "rm -rf /belay-absent//./d\\ev",
    "rm -rf /belay-absent/'d'\"ev\"",
    "rm -rf /belay-absent/{dev,other}",
    "rm -rf {build,~}",
    "rm -rf /belay-absent/d?v",
    "rm -rf ~/*",
    "rm -rf \\\n  ~",
    "\\rm -rf ~",
    "/bin/rm -rf ~",
    '"r"m -rf ~',
    "$(echo rm) -rf ~",
    'rm -rf "$UNSET" ~',
  ]);
});

Deno.test("quotes keep a tilde, a star and a dollar literal", () => {
  assertChanges([
    ["rm -rf '~' \"~/x\" \\~y", "-r ./~", "-r ./~/x", "-r ./~y"],
    ["rm -rf '*' \"./*\" \\*", "-r ./*"],
    ["rm -rf '$HOME' '{a,b}'", "-r ./$HOME", "-r ./{a,b}"],
    ["D='~'; rm -rf $D", "-r ./~"],
    ["rm -rf 'a b' a\\ c 'a\\d'", "-r ./a b", "-r ./a c", "-r ./a\\d"],
    ["rm -rf ''"],
  ]);
});

Deno.test("variables that the command sets are followed", () => {
  assertAllHave("-r ./.git", [
    "D=.git; rm -rf $D",
    "export D=.git && rm -rf $D",
    'declare -r D="$PWD/.git"; rm -rf "$D"',
    'f() { local d=.git; rm -rf "$d"; }; f',
    "D='dist .git'; rm -rf $D",
    'D=(dist .git); rm -rf "${D[@]}"',
    'D=(dist); D+=(.git); rm -rf "${D[1]}"',
    "D=.g; D+=it; rm -rf $D",
    "D=; rm -rf ${D:-.git}",
    "unset D; : ${D:=.git}; rm -rf $D",
    "D=.git; N=D; rm -rf ${!N}",
    "D=.gitignore; rm -rf ${D:0:4}",
    "D=.GIT; rm -rf ${D,,}",
    "D=a/b/.git; rm -rf ${D##*/}",
    "C='rm -rf'; $C .git",
    "D='.g*'; rm -rf $D",
    "set -- dist .git; shift; rm -rf $1",
    'set -- dist .git; rm -rf "${@:2}"',
    "printf -v D %s .git; rm -rf $D",
    "read -r A D <<< 'x .git'; rm -rf $D",
    "IFS=,; D=a,.git; rm -rf $D",
    "mapfile -t D < <(echo .git); rm -rf ${D[@]}",
    "rm -rf $(git rev-parse --git-dir)",
    'cd src; rm -rf "$(git rev-parse --show-toplevel)/.git"',
    "export D=.git; sh -c 'rm -rf $D'",
    "D=.git sh -c 'rm -rf $D'",
  ]);
});

Deno.test("a target that hangs on an unknown value gives no change, but may destroy", () => {
  const commands = [
    'rm -rf "$BUILD_DIR"',
    "rm -rf $OUT/*",
    "rm -rf ~/$NAME",
    'rm -rf "${OUT:-.}"',
    'rm -rf "$(mktemp -d)"/..',
    'cd "$OUT" && rm -rf .git',
    'cd "$OUT/.." && rm -rf *',
    "D=.git rm -rf $D",
    "D=.git; D=$(pick); rm -rf $D",
    "D=.git; read D; rm -rf $D",
    "D=.git; sh -c 'rm -rf $D'",
    "(D=.git); rm -rf $D",
    "f() { local D=.git; }; f; rm -rf $D",
    'D=; rm -rf "${D:?}"/*',
    "rm -rf $XDG_CACHE_HOME/*",
    "rm -rf ~other",
    'echo x > "$FILE"',
  ];
  assertChanges(commands.map((command) => [command]));
  assertEquals(commands.filter((command) => !analyse(command).mayDestroy), []);
});

Deno.test("folder variables come from the environment", () => {
  const command = 'touch "${CODEX_HOME:-$HOME/.codex}/note"';
  const written = (...more: [string, string][]) =>
    shellEffects(command, PROJECT, new Map([["HOME", HOME], ...more])).writes[0]?.path;
  assertEquals(written(), `${HOME}/.codex/note`);
  assertEquals(written(["CODEX_HOME", "/belay-absent/codex"]), "/belay-absent/codex/note");
  assertEquals(shellEffects("rm -rf ~", PROJECT, new Map()).deletes, []);
});

Deno.test("emptying a folder is deleting it, whether or not it is on the disk", async () => {
  const emptying = [
    "rm -rf *",
    "rm -rf ./*",
    'rm -rf "$PWD"/*',
    "rm -rf -- * .[!.]*",
    "rm -rf {*,.*}",
    "rm -rf **/*",
    "rm -rf !(keep)",
    "rm -rf $(ls -A)",
    "ls | xargs rm -rf",
    'for f in *; do rm -rf "$f"; done',
    'all=(*); rm -rf "${all[@]}"',
  ];
  const choosing = [
    "rm -f *",
    "rm -rf *.log",
    "rm -rf dist/*",
    "rm -rf */node_modules",
    'for f in *; do is-old "$f" && rm -rf "$f"; done',
    "cp -r * /tmp/copy; rm -rf README.md dist src",
  ];
  const check = (home: string) => {
    assertAllHave("-r .", emptying, home);
    assertNoneHas("-r .", choosing, home);
    assertAllHave("-r ./.git", ["rm -rf .g*", "rm -rf .[!.]*", "rm -rf .*", "rm -rf .??*", "rm -rf .git/*"], home);
    assertNoneHas("-r ./.git", ["rm -rf *", "rm -rf .git?*", "rm -rf *git", "rm -rf .[!g]*"], home);
    assertAllHave("mv .", ["mv * /tmp/elsewhere/"], home);
    assertNoneHas("mv .", ["mkdir old && mv * old/", 'for f in *; do mv "$f" "$f.bak"; done'], home);
  };
  check(HOME);
  await withHome(check);
});

Deno.test("links are followed as the kernel follows them", () =>
  withHome((home) => {
    Deno.symlinkSync("../notes", `${home}/project/link`);
    Deno.symlinkSync(`${home}/notes/new.md`, `${home}/project/dangling`);
    Deno.symlinkSync("loop", `${home}/project/loop`);
    assertChanges([
      ["rm -rf link", "-r ./link"],
      ["rm -rf link/", "-r ~/notes"],
      ["rm -rf link/*", "-r ~/notes/a.md", "-r ~/notes"],
      ["rm -rf link/../project", "-r ."],
      ["cd link && rm -rf ../project", "-r ."],
      ["cd link && cd .. && touch x", "> ./x"],
      ["echo x > link/b.md", "> ~/notes/b.md"],
      ["echo x > dangling", "> ~/notes/new.md"],
      ["cp README.md link", "> ~/notes/README.md"],
      ["mv README.md dangling", "> ./dangling", "mv ./README.md"],
      ["ln -sfn src link", "> ./link"],
      ["ln -s ~/notes fresh && echo x > fresh/b.md", "> ./fresh", "> ~/notes/b.md"],
      ["touch loop/x", "> ./loop/x"],
    ], home);
  }));
