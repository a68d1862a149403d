import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shellWord } from "../../lib/base/text.ts";
import { everydayEffects } from "../../lib/shell/everyday.ts";
import { LimitError } from "../../lib/shell/limits.ts";
import { BUILTINS } from "../../lib/shell/programs/builtins.ts";
import { PRINTERS } from "../../lib/shell/programs/printers.ts";
import { TABLES } from "../../lib/shell/programs/table.ts";
import { analyse, changes, PROJECT } from "./support.ts";

const seed = 3;
const CASES: string[] = Deno.readTextFileSync(new URL("../fixtures/commands.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line).command);

const READ_IN_SHORT = [...Object.keys(PRINTERS), "find", "go", "eslint", "prettier"];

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

Deno.test("the short cut for everyday commands agrees with the full analysis", async () => {
  const programs = fc.tuple(
    fc.constantFrom("", "", "", ..."X=1 |X='a b' Y= |'X=1' |timeout 5 |'timeout 5' |npx |npx -y |uv run ".split("|")),
    fc.constantFrom(
      ..."find .,sort,python3 -m pytest,python3.12,node,node a.js,ruby a.rb,ls,echo,cd,cat,head -n,tail,sed -n 1p"
        .split(","),
      ..."git diff,git add,git,npm run,deno run,make,make test,just,rg,true,rm,X=1,eslint,prettier,ruff check".split(
        ",",
      ),
      ..."docker,./run,./a.sh,bin/wipe,/bin/rm,grm,tool@1,go,test,false,".split(","),
    ),
  ).map((parts) => parts.join(""));
  const pieces = [
    ..."    '\"~=-./:,^@%+2a",
    "'a b'",
    '"*;|"',
    "''",
    '"a\\|b"',
    " -delete",
    " -o",
    " -c",
    " clean",
    " --output",
    " --include=",
    "*",
    " --fix",
    " -w",
    " -i",
    " -e",
    " fmt",
    " --",
    "/dev/null",
    "\n",
    "#",
    "$a",
  ];
  const simple = fc.tuple(programs, joined(pieces, 5), fc.constantFrom("", "", " 2>&1", "2>&1", " >/dev/null", ">x"))
    .map(([program, args, redirect]) => `${program} ${args}${redirect}`);
  const separator = fc.constantFrom(" && ", "&&", " | ", "; ", " || ", " & ", ";;", "\n", " &&\n ");
  const commands = fc.tuple(simple, fc.array(fc.tuple(separator, simple), { maxLength: 2 })).map((all) =>
    all.flat(2).join("")
  );
  let taken = 0;
  await fc.assert(
    fc.property(commands, (command) => {
      const effects = everydayEffects(command, PROJECT);
      if (!effects) return;
      taken++;
      assertEquals(effects, analyse(command));
    }),
    { seed, numRuns: 12_000 },
  );
  assert(taken > 300, `Only ${taken} commands took the short cut.`);
  const common = [
    "git status",
    "ls -la | head",
    "cd app && npm test 2>&1",
    'git commit -m "Fix it"',
    "git status\ngit diff\n",
    "CI=1 timeout 60 npx vitest run",
    "uv run python scripts/report.py --all",
    "grep -rn --include=*.ts needle .",
    "python -m pytest -k'not cache' -c pytest.ini",
    "true | node --version",
    "docker compose ps",
    "./gradlew test",
  ];
  for (const command of common) assertEquals(everydayEffects(command, PROJECT), analyse(command));
});

Deno.test("the short cut takes no modelled program or reserved word for an unknown one", () => {
  const reserved = "if then else elif fi for while until do done case esac function select coproc time".split(" ");
  const aliases = ["grm", "gsed", "gawk", "perl5.36", "python3.12"];
  for (const name of [...[...TABLES, BUILTINS].flatMap(Object.keys), ...reserved, ...aliases]) {
    for (const args of ["", "a b", "-i a b", "-o a b", "-c 'rm a'", "rm a", "run rm a", "exec rm a", "--write a"]) {
      const command = `${name} ${args}`.trim();
      const effects = everydayEffects(command, PROJECT);
      if (effects) assertEquals(effects, analyse(command), command);
    }
    if (everydayEffects(`${name} --unheard-of`, PROJECT)) assert(READ_IN_SHORT.includes(name), name);
  }
});
