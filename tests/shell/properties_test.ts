import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shellWord } from "../../lib/base/text.ts";
import { LimitError } from "../../lib/shell/limits.ts";
import { analyse, changes } from "./support.ts";

const seed = 3;
const CASES: string[] = Deno.readTextFileSync(new URL("../fixtures/commands.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line).command);

const WRAPPINGS: ((command: string) => string)[] = [
  (command) => `(\n${command}\n)`,
  (command) => `{\n${command}\n} 2>/dev/null`,
  (command) => `echo start\n${command}\necho end`,
  (command) => `if [ -f x ]; then\n${command}\nfi`,
  (command) => `for round in 1; do\n${command}\ndone`,
  (command) => `step() {\n${command}\n}; step`,
  (command) => `sh -c ${shellWord(command)}`,
  (command) => `eval ${shellWord(command)}`,
  (command) => `sudo timeout 5 env bash -lc ${shellWord(command)}`,
  (command) => `printf %s ${shellWord(command)} | bash`,
];

const wrapped = fc.tuple(fc.constantFrom(...CASES), fc.array(fc.constantFrom(...WRAPPINGS), { maxLength: 3 }))
  .map(([command, wrappings]) => ({ command, text: wrappings.reduce((inner, wrap) => wrap(inner), command) }));

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));

Deno.test("wrapping a command keeps its effects", async () => {
  const gitRuns = (command: string) => analyse(command).runs.filter(({ program }) => program === "git");
  await fc.assert(
    fc.property(wrapped, ({ command, text }) => {
      assertEquals(changes(text), changes(command));
      assertEquals(gitRuns(text), gitRuns(command));
    }),
    { seed, numRuns: 500 },
  );
});

Deno.test("quoting a command as an argument of echo removes its effects", async () => {
  await fc.assert(
    fc.property(wrapped, ({ text }) => {
      const { runs, writes, deletes, mayDestroy } = analyse(`echo ${shellWord(text)}`);
      assertEquals([runs.map(({ args }) => args), writes, deletes, mayDestroy], [[[text]], [], [], false]);
    }),
    { seed, numRuns: 300 },
  );
});

Deno.test("no input crashes the analysis", async () => {
  const syntax = [
    ..."(){}[]<>|&;$`'\"\\*?~#=!,/.-: \n\0\uffff",
    "$(",
    "${",
    "$((",
    "<<",
    "<<<",
    "[[ ",
    " ]]",
    "..",
    "@",
    "%",
  ];
  const words =
    ("if then fi for in do done case esac while a X 1 EOF constructor __proto__ rm -rf cd cp mv ln -s find " +
      "-exec -name xargs -I sh -c eval env -S read printf sed -i tar git rsync trap local shift apply_patch awk pushd ls")
      .split(" ").map((word) => `${word} `);
  const mutated = fc.tuple(fc.constantFrom(...CASES), fc.nat(60), fc.nat(5), joined(syntax, 3))
    .map(([command, at, cut, insert]) => command.slice(0, at) + insert + command.slice(at + cut));
  await fc.assert(
    fc.property(fc.oneof(joined([...syntax, ...words], 25), mutated, fc.string({ unit: "binary" })), (text) => {
      try {
        const { writes, deletes } = analyse(text);
        for (const { path } of [...writes, ...deletes]) assert(/^\/[^\uffff]*$/.test(path), path);
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
      }
    }),
    { seed, numRuns: 3000 },
  );
});
