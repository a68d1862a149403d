import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { noEffects } from "../../lib/shell/effects.ts";
import { sketchEffects } from "../../lib/shell/sketch.ts";
import { analyse, PROJECT } from "./support.ts";

const seed = 3;

const PROGRAMS = ("ls,echo,cat,cd,grep -l,rg,wc,date,[,test,tr,seq,which,realpath,dirname,pytest,printf,printf %s," +
  "printf -v,read,read -r,git log,git add,git branch,git push,gh pr,find,sort,sed -n 1p,node,make,npm run,npx vitest," +
  "X=1 git diff,belay,rm,sh,xargs rm,tee,eval,$x").split(",");
const WORDS = ('a|x|HOME|in|]|view|clean|src/*.ts|*|c?ean|~|~/a|$x|${x}|$HOME|$?|"$x"|"a$"|\'$(rm a)\'|"\\$(rm a)"|' +
  '"\'"|\'"\'|"\\""|\')\'|")"|-delete|--output=a|-i|-D|2>&1|>/dev/null|>a').split("|");

const { list: scripts } = fc.letrec((tie) => {
  const inner = tie("list");
  const few = { maxDepth: 2, depthIdentifier: "shell" };
  const word = fc.oneof(
    few,
    { weight: 8, arbitrary: fc.constantFrom(...WORDS) },
    inner.map((list) => `$(${list})`),
    inner.map((list) => `"a $(${list})"`),
  );
  const name = fc.constantFrom("x", "x", "HOME");
  const simple = fc.tuple(fc.constantFrom(...PROGRAMS), fc.array(word, { maxLength: 2 })).map((all) =>
    all.flat().join(" ")
  );
  const command = fc.oneof(
    few,
    { weight: 6, arbitrary: simple },
    fc.tuple(name, word).map((parts) => parts.join("=")),
    fc.tuple(name, word, inner).map(([name, word, body]) => `for ${name} in ${word}; do ${body}; done`),
    fc.tuple(simple, inner).map(([test, body]) => `if ${test}; then ${body}; fi`),
    inner.map((body) => `while read -r x\ndo ${body}\ndone`),
  );
  const separator = fc.constantFrom(" && ", " | ", "; ", " || ", "\n");
  return { list: fc.oneof(command, fc.tuple(command, separator, command).map((parts) => parts.join(""))) };
});

/** Whether there is a sketch. If so, the full analysis finds no change, no other program and nothing more for the guards. */
function isTrulySketched(command, { isDamaged = false } = {}) {
  const sketch = sketchEffects(command, PROJECT);
  if (!sketch) return false;
  const full = analyse(command);
  // The analysis assumes the worst of a syntax error, which runs no program that the sketch has not seen.
  const mayDestroy = full.mayDestroy && !isDamaged;
  const syntaxErrors = isDamaged ? [] : full.syntaxErrors;
  assertEquals({ ...full, runs: [], reads: [], mayDestroy, syntaxErrors }, noEffects());
  assertEquals(full.runs.filter(({ program }) => !sketch.runs.some((run) => run.program === program)), []);
  return true;
}

Deno.test("a sketch misses nothing that the full analysis finds", async () => {
  const inserts = fc.constantFrom("", ..."\"'\\$()`;&|<>#{}[] \n\0", "; rm a; ", "$(rm a)", " do ", "for ");
  let taken = 0;
  await fc.assert(
    fc.property(scripts, fc.nat(40), fc.nat(2), inserts, (command, at, cut, insert) => {
      if (isTrulySketched(command)) taken++;
      isTrulySketched(command.slice(0, at) + insert + command.slice(at + cut), { isDamaged: true });
    }),
    { seed, numRuns: 8000 },
  );
  assert(taken > 500, `Only ${taken} commands were sketched.`);
});

Deno.test("commands that only look around are sketched", () => {
  const commands = [
    "ls src/*.ts ~/notes",
    'echo "$PATH" | tr : "\\n"',
    "cd ~/app && npm test 2>&1; echo $?",
    'cd "$(git rev-parse --show-toplevel)" && git diff src/*.ts',
    'for f in src/*.ts; do\n  printf "%s\\n" "$f"\n  head -5 "$f"\ndone',
    "find ~/app -name '*.md' | sort | while read -r f; do wc -l \"$f\"; done",
    "if [ -f package.json ]; then cat package.json; fi",
    'count=$(grep -c "end$" *.log 2>/dev/null); echo ${count}',
  ];
  assertEquals(commands.filter((command) => !isTrulySketched(command)), []);
});

Deno.test("a change that hides behind an expansion is left to the full analysis", () => {
  const commands = [
    'echo "$(rm a)"',
    "echo '$(' ; rm a ; echo ')'",
    'echo "\\\0"" ; rm a ; echo "\\\0""',
    "for x in -delete; do find . $x; done",
    "for x in a; do rm $x; done",
    "x=rm; $x a",
    "ls * >a",
    "echo 'rm $x' | sh",
    "HOME=--output=a; git log ~/b",
    "printf -v HOME %s --output=a; git log ~/b",
    "echo --output=a | while read HOME; do git log ~/b; done",
  ];
  assertEquals(commands.filter((command) => sketchEffects(command, PROJECT)), []);
});
