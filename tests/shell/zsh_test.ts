/** zsh's syntax, and text that no shell's syntax explains. The commands are only analysed, never run. */
import { assertEquals } from "@std/assert";
import { analyse, assertAllHave, assertChanges, assertNoneHas, withHome } from "./support.ts";

const EVERYDAY_ZSH = [
  "rm -f *.log(N)",
  "ls **/*.ts(.om[1,3])",
  "ls -d *(/) a(N) b(N)",
  "ls src/(a|b).ts *.(js|ts)(N)",
  "ls (a|b).ts",
  "ls app/(auth)/page.tsx",
  'ls "$d"/*.md(N:t)',
  "logs=(*.log(N))",
  "echo $(ls *.log(N)) `ls a(N)` <(ls *.md(.))",
  "echo $(( $(ls *.log(N) | wc -l) + 1 ))",
  "for f in *.log(N); do wc $f; done",
  "for f (a b) wc $f",
  "for f (#i) wc $f",
  "for f (a #i); do wc $f; done",
  "for f (*.log(N)); do wc $f; done",
  "for f (a b) { wc $f }",
  "for f in a b; wc $f",
  'for key value in "${(@kv)map}"; do echo $key; done',
  "[[ $a == (a|b) ]]",
  "[[ -n *.log(#qN) ]]",
  "{ echo a }",
  "f() { echo a }",
  "{ ls } always { pwd }",
  "() { ls }",
  "diff =(ls a) =(ls b)",
  'echo ${(f)"$(ls)"} ${f:t:r} ${=x} $a[1] $(( 1.5 * 2 ))',
];

Deno.test("everyday zsh is read to its end", () => {
  const commands = EVERYDAY_ZSH.map((start) => `${start}; rm -rf .git`);
  assertEquals(commands.filter((command) => analyse(command).syntaxErrors.length > 0), []);
  assertAllHave("-r ./.git", commands);
});

Deno.test("what zsh's own forms run is seen", () => {
  assertAllHave("-r ./.git", [
    "rm -rf .git(N/)",
    "rm -rf .(git|hg)",
    "for f (dist .git) rm -rf $f",
    "for f (dist .git) { rm -rf $f }",
    "{ ls } always { rm -rf .git }",
    "cat =(rm -rf .git)",
    "sleep 1 &| rm -rf .git",
    "repeat 2 rm -rf .git",
    "nocorrect rm -rf .git",
    "=rm -rf .git",
    "zsh -c 'ls *.log(N); rm -rf .git'",
    "echo $(ls *.log(N); rm -rf .git)",
    "echo `ls *.log(N); rm -rf .git`",
    "eval 'ls *.log(N); rm -rf .git'",
  ]);
  assertAllHave("> ./belay.toml", ["echo a >! belay.toml", "echo a >>! belay.toml"]);
});

Deno.test("a `#` in parentheses hides nothing in silence", () => {
  const starts = ["for f (#i)", "for f ((#i)a) ls", "for f in (#i)a; do ls; done", "ls && ls (#i)a", "{ ls (#i)a; }"];
  const isNoticed = ({ deletes, syntaxErrors }) => deletes.length > 0 || syntaxErrors.length > 0;
  assertEquals(starts.filter((start) => !isNoticed(analyse(`${start}; rm -rf .git`))), []);
  assertAllHave("-r ./.git", ["for f (#i); rm -rf .git", "for f (#i) rm -rf .git"]);
});

Deno.test("glob qualifiers choose among the matches", () =>
  withHome((home) => {
    assertChanges([["rm -f *(.)", "- ./README.md"], ["rm -rf *(/)", "-r ./dist", "-r ./src"]], home);
    assertAllHave("-r .", ["rm -rf *(N)", "rm -rf ./*(DN)"], home);
    assertAllHave("-r ./.git", ["rm -rf *(D/)"], home);
    assertNoneHas("-r .", ["rm -rf *(om[1])", "rm -rf *(m+7)", "rm -rf src/*(:h)"], home);
  }));

Deno.test("text that cannot be read is reported, however deep it lies", () => {
  const unread = ["if [[ -d a ]] { ls }", "foreach f (a b); ls; end", "ls *.a(e:'ls':)", "ls *.a(+mine)", "echo 'a"];
  const commands = [
    ...unread,
    "ls (#i)readme; ls",
    "echo $(foreach f (a b); ls; end)",
    "echo ${a:-$(if a; then b)}",
    "echo $(( `if a` ))",
    "cat <<END\n$(if a)\nEND",
    "bash -c 'echo a); ls'",
    "eval 'if a'",
    "trap 'if a' EXIT",
    "echo 'if a' | sh",
    "git -c alias.x='!if a' x",
  ];
  assertEquals(commands.filter((command) => analyse(command).syntaxErrors.length === 0), []);
});
