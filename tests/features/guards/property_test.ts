import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shellWord } from "../../../lib/base/text.ts";
import { assertJudges, inPlayground, objecting } from "./support.ts";

const RUNS = { seed: 20_260_101, numRuns: 150 };

const refused = fc.constantFrom(
  ["vital-delete", "rm -rf ~/project"],
  ["vital-delete", "mv .git /tmp/old"],
  ["memory-write", "tee ~/.codex/memories/a.md"],
  ["store-write", "touch .belay/a.json"],
  ["config-edit", "sed -i s/a/b/ belay.toml"],
  ["switch-off", "belay off"],
  ["default-branch", "git push origin +main"],
  ["git-discard", "git reset --hard"],
);

const wrapper = fc.constantFrom("", "sudo ", "env A=1 ", "timeout 5 ", "nice -n 1 ", "command ", "nohup ", "A=1 ");

const layer = fc.constantFrom<((inner: string) => string)[]>(
  (inner) => `( ${inner} )`,
  (inner) => `{ ${inner}; }`,
  (inner) => `sh -c ${shellWord(inner)}`,
  (inner) => `sudo bash -lc ${shellWord(inner)}`,
  (inner) => `eval ${shellWord(inner)}`,
  (inner) => `echo start\n${inner}`,
  (inner) => `true && ${inner}`,
  (inner) => `${inner} | cat`,
  (inner) => `out=$( ${inner} )`,
  (inner) => `if test -d .; then ${inner}; fi`,
  (inner) => `for n in 1 2; do ${inner}; done`,
  (inner) => `belay bg run -- ${shellWord(inner)}`,
);

const wrapped = fc.tuple(refused, wrapper, fc.array(layer, { maxLength: 4 })).map((
  [[rule, command], prefix, layers],
) => (
  { rule: rule!, command: layers.reduce((inner, wrap) => wrap(inner), prefix + command) }
));

Deno.test("wrapping a refused command keeps it refused", () =>
  inPlayground((playground) =>
    fc.assert(
      fc.asyncProperty(wrapped, ({ rule, command }) => assertJudges(playground, rule, { flagged: [command] })),
      RUNS,
    )
  ));

Deno.test("quoting a refused command as an argument of echo frees it", () =>
  inPlayground((playground) =>
    fc.assert(
      fc.asyncProperty(wrapped, async ({ command }) => {
        assertEquals(await objecting(`echo ${shellWord(command)}`, playground), []);
      }),
      RUNS,
    )
  ));

Deno.test("no input crashes the analysis or a rule", () =>
  inPlayground((playground) => {
    const program = fc.constantFrom(
      "",
      "git",
      "git push",
      "git checkout",
      "git mv",
      "git clean",
      "gh",
      "gh api",
      "belay bg",
      "rm",
      "node -e",
    );
    const piece = fc.oneof(
      fc.constantFrom(
        ..."-f -- -C -R --repo= + : * $X $( ) ' \" ` \\ ; | > << .. ~ / notes.md/a \0 constructor".split(" "),
      ),
      fc.string({ unit: "binary", maxLength: 6 }),
      fc.constant("a".repeat(300)),
    );
    const text = fc.tuple(program, fc.array(piece, { maxLength: 8 })).map((parts) => parts.flat().join(" "));
    const sample = fc.oneof(
      { weight: 4, arbitrary: text },
      fc.record({ path: text, text }),
      fc.record({ patch: text }),
    );
    return fc.assert(fc.asyncProperty(sample, async (each) => void await objecting(each, playground)), {
      ...RUNS,
      numRuns: 1000,
    });
  }));
