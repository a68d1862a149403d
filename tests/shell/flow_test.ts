import { assertEquals } from "@std/assert";
import { analyse, assertAllHave, assertChanges, HOME, PROJECT } from "./support.ts";

Deno.test("a command counts wherever it can run", () => {
  assertAllHave("-r ./.git", [
    "make || rm -rf .git",
    "false && rm -rf .git",
    "sleep 1 & rm -rf .git &",
    "! time rm -rf .git",
    "if a; then b; elif c; then d; else rm -rf .git; fi",
    "if rm -rf .git; then :; fi",
    "case $1 in a) ;; *) rm -rf .git ;; esac",
    "while a; do rm -rf .git; done",
    "until a; do rm -rf .git; done",
    "for ((i = 0; i < 2; i++)); do rm -rf .git; done",
    'for d in dist .git; do rm -rf "$d"; done',
    "for i in {1..100000}; do rm -rf .git; done",
    'printf "%s\\n" dist .git | while IFS= read -r d; do rm -rf "$d"; done',
    'while read d || [ -n "$d" ]; do rm -rf "$d"; done <<EOF\ndist\n.git\nEOF',
    'wipe() { rm -rf "$@"; }; wipe .git',
    'function f { [ "$1" = a ] && f b || rm -rf .git; }; f a',
    'echo "$(rm -rf .git)"',
    "x=`rm -rf .git`",
    "cat <(rm -rf .git)",
    "echo > >(rm -rf .git)",
    "echo ${X:-$(rm -rf .git)}",
    "echo $((1 + $(rm -rf .git)))",
    "[[ -n $(rm -rf .git) ]]",
    "cat <<EOF\n$(rm -rf .git)\nEOF",
    "eval 'rm -rf' .git",
    'eval "$(echo rm -rf .git)"',
    "trap 'rm -rf \"$D\"' EXIT; D=.git",
    'bad=0; make || bad=1; [ "$bad" = 1 ] && rm -rf .git',
    'n=0; while a; do [ "$n" = 1 ] && rm -rf .git; n=1; done',
    'errors=$(make 2>&1 >/dev/null); [ -n "$errors" ] && rm -rf .git',
    'ok=$(make -q && echo yes); [ -z "$ok" ] && rm -rf .git',
    "for d in a; do is-ok && continue; rm -rf .git; done",
    "rm -rf .git\nif then fi (",
    "rm -rf .git; echo 'unclosed",
  ]);
});

Deno.test("text that never runs has no effect", () => {
  assertChanges([
    ["echo 'rm -rf ~; $(rm -rf ~) > x'"],
    ['echo "a > b" \\> c'],
    ["ls # ; rm -rf ~"],
    ["cat <<'EOF'\n$(rm -rf ~)\nEOF"],
    ["cat <<EOF\nrm -rf ~ \\$(rm -rf ~)\nEOF"],
    ["wipe() { rm -rf ~; }"],
    ["rm() { echo; }; rm -rf ~"],
    ["[[ a > b ]]; (( 1 > 2 ))"],
    ["alias wipe='rm -rf ~'"],
    ['D=; [ -n "$D" ] && rm -rf "$D"/*'],
    ['for d in .git dist; do [[ $d == .g* ]] && continue; rm -rf "$d"; done', "-r ./dist"],
    ['for d in .git dist; do case $d in .git) ;; *) rm -rf "$d" ;; esac; done', "-r ./dist"],
  ]);
});

Deno.test("a change of folder reaches as far as it does in a shell", () => {
  assertChanges([
    ["cd; touch x", "> ~/x"],
    ["cd -- ../a/b && cd .. && touch x", "> ~/a/x"],
    ["cd ~/a; cd -; touch x", "> ./x"],
    ["cd ~/a || exit 1\ntouch x", "> ~/a/x"],
    ["cd ~/a || cd ~/b; touch x", "> ~/a/x"],
    ["mkdir -p ~/a && cd ~/a\ntouch x", "> ~/a/x"],
    ["{ cd ~/a; }; touch x", "> ~/a/x"],
    ["go() { cd ~/a; }; go; touch x", "> ~/a/x"],
    ["builtin cd ~/a; eval cd b; touch x", "> ~/a/b/x"],
    ["pushd ~/a >/dev/null; touch x; popd; touch y", "> ~/a/x", "> ./y"],
    ["if cd ~/a; then touch x; fi; touch y", "> ~/a/x", "> ~/a/y"],
    ["[ -d ~/a ] && cd ~/a && touch x; touch y", "> ~/a/x"],
    ["(cd ~/a); touch x", "> ./x"],
    ["cd ~/a | cat; touch x", "> ./x"],
    ["cd ~/a & touch x", "> ./x"],
    ["x=$(cd ~/a); sh -c 'cd ~/a'; touch x", "> ./x"],
    ["false && cd ~/a; touch x", "> ./x"],
    ["cd ~/a > log", "> ./log"],
    ["HOME=/belay-absent/other; cd; touch x", "> /belay-absent/other/x"],
  ]);
});

Deno.test("a redirection writes unless it leads to a stream", () => {
  assertChanges([
    [
      "a >1 >>2 >|3 &>4 &>>5 2>6 3<>7 >&file",
      ...["1", "2", "3", "4", "5", "6", "7", "file"].map((name) => `> ./${name}`),
    ],
    ["> x", "> ./x"],
    ["exec 3> x", "> ./x"],
    ["while a; do b; done > x", "> ./x"],
    ["a 2>/dev/null >&2 2>&1 3>&- >/dev/stderr >/dev/fd/3 <x"],
  ]);
});

Deno.test("a write carries the text that the command spells out", () => {
  const added = (command: string) => analyse(command).writes.map((write) => write.added);
  assertEquals(added("cat > a.ts <<'EOF'\nlet $x;\nEOF"), ["let $x;\n"]);
  assertEquals(added("echo debugger | tee -a a.ts"), ["debugger\n"]);
  assertEquals(added('printf "%s = %s\\n" a "$B" >> a.ts'), ["a = …\n"]);
  assertEquals(added("make > log"), [undefined]);
});

Deno.test("a run has its arguments, folder and variables", () => {
  assertEquals(analyse('export A=1; cd ..; B=2 C=$X sudo /usr/bin/gh pr "$N" "a b" *.md').runs.at(-1), {
    program: "gh",
    args: ["pr", undefined, "a b", "*.md"],
    cwd: HOME,
    env: { A: "1", B: "2" },
  });
  assertEquals(analyse("cd $X; ls").runs.map(({ cwd }) => cwd), [PROJECT, undefined]);
  assertEquals(analyse("head -n 3 a; wc < b; sed -n 1p c").reads, ["a", "b", "c"].map((name) => `${PROJECT}/${name}`));
});
