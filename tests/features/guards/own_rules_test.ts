import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { shellCall } from "../../../lib/features/guards/actions.ts";
import { catalogueOf } from "../../../lib/features/guards/catalogue.ts";
import { examine } from "../../../lib/features/guards/commands.ts";
import { loadSettings } from "../../../lib/settings/load.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { assertJudges, inPlayground, objecting, verdictIn } from "./support.ts";

const USER_FILE = ".config/belay/belay.toml";
const rule = (body: string) => `[[rules]]\nid = "own"\n${body}\n`;

Deno.test("own rules match programs, paths, tools and text, within their scope", () =>
  inPlayground(async (playground) => {
    const check = (body: string, cases: Parameters<typeof assertJudges>[2], harness?: "codex") => {
      writeFiles(playground.project, { "belay.toml": rule(body) });
      return assertJudges(playground, "own", cases, { harness });
    };
    await check('program = ["npm", "pnpm"]\nargs = ["publish", "--tag=*"]', {
      flagged: ["sudo pnpm --tag=next publish"],
      clean: ["npm publish", "echo npm publish --tag=next", 'npm "$VERB" --tag=next'],
    });
    await check('writes = ["db/migrations/**", "*.{pem,key}", "~/.ssh"]', {
      flagged: ["touch db/migrations/1.sql", { path: "deep/a.key" }, "echo a >> ~/.ssh/config"],
      clean: ["cat db/migrations/1.sql", "touch src/db/migrations/1.sql /tmp/a.pem", "rm a.pem"],
    });
    await check('deletes = "data/raw/*.csv"', {
      flagged: ["rm data/raw/a.csv", "rm -r data", "mv data/raw old"],
      clean: ["touch data/raw/a.csv", "rm -r data/cache"],
    });
    await check('tool = "mcp__db__drop_*"', {
      flagged: [{ tool: "mcp__db__drop_table" }],
      clean: [{ tool: "mcp__db__query" }],
    });
    await check(`regex = '(?i)^\\s*console\\.log'\nquestion = "Is it debugging?"\nfile_types = ["ts"]`, {
      flagged: [{ path: "a.ts", text: `${"a();\n".repeat(2000)}  Console.log(a);` }],
      clean: [{ path: "a.js", text: "console.log(a);" }, "console.log"],
    });
    await check('program = "make"\nharness = "codex"', { flagged: ["make"] }, "codex");
    await check('program = "make"\nharness = "gemini"', { clean: ["make"] }, "codex");
  }));

Deno.test("a regex that would backtrack for ever gives an answer", () =>
  inPlayground(async (playground) => {
    const { project: cwd, env } = playground;
    writeFiles(cwd, { "belay.toml": rule(`regex = '^(a+)+$'\nquestion = "Why?"`) });
    assertEquals((await examine(shellCall(`${"a".repeat(200)}!`, cwd), { cwd, env })).findings, []);
  }));

Deno.test("a bad rule is an error that names its cause, and the default guards stay on", () =>
  inPlayground(async ({ project: cwd, env }) => {
    const causes = {
      [rule('regex = "a"\nseverity = "block"')]: "a regex rule cannot block",
      [rule('regex = "a"')]: "needs a question",
      [rule('regex = "a(?=b)"')]: "rules.own.regex",
      [rule('regex = "("')]: "rules.own.regex",
      [rule('why = "Nothing"')]: "needs program",
      [rule('programme = "a"')]: "rules.own.programme",
      [rule('program = "a"').repeat(2)]: "used twice",
      '[guards.severity]\nvital-delet = "off"': "no built-in rule",
      '[guards.severity]\nedit-lint = "block"': "cannot block",
    };
    for (const [text, cause] of Object.entries(causes)) {
      writeFiles(cwd, { "belay.toml": text });
      const { findings, failures } = await examine(shellCall("rm -rf .git", cwd), { cwd, env });
      assertStringIncludes(failures.join(), cause);
      assertEquals(findings[0]?.rule, "vital-delete");
    }
  }));

Deno.test("a project can strengthen the guards, and weaken them only with the user's leave", () =>
  inPlayground(async (playground) => {
    const { home, project, env } = playground;
    const weakening =
      '[guards]\nproject_may_weaken = true\nseverity = { vital-delete = "off", git-discard = "block" }\n';
    writeFiles(project, { "belay.toml": weakening + rule('program = "make"\nseverity = "off"') });
    writeFiles(home, { [USER_FILE]: rule('program = "make"') });
    const { entries, ignored } = catalogueOf(await loadSettings(project, env));
    const { level } = entries.find(({ rule }) => rule.id === "git-discard");
    assertEquals([level, ignored], ["block", ["guards.severity.vital-delete"]]);
    assertEquals([await objecting("rm -rf .git", playground), await objecting("make", playground)], [["vital-delete"], [
      "own",
    ]]);
    writeFiles(home, { [USER_FILE]: `guards.project_may_weaken = true\n${rule('program = "make"')}` });
    assertEquals([await objecting("rm -rf .git", playground), await objecting("make", playground)], [
      ["file-loss"],
      [],
    ]);
  }));

Deno.test("a new rule applies at once, and its finding is logged with its question and without secrets", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const secret = `ghp_${"a1B2".repeat(9)}`;
    assertEquals(verdictIn(await agent.beforeShell(`login ${secret}`)), "allow");
    world.write({ "belay.toml": rule(`regex = 'ghp_\\w+'\nquestion = "Is the token real?"`) });
    assertEquals(verdictIn(await agent.beforeShell(`login ${secret}`)), "halt-and-report: own");
    const log = world.read(`../.local/state/belay/sessions/${agent.id}/findings.jsonl`);
    assertStringIncludes(log, "Is the token real?");
    assert(!log.includes(secret));
  }));

Deno.test("rules lists and tests the rules, and explain says why", () =>
  inWorld({}, async (world) => {
    const builtIn = await world.belay(["rules", "test"]);
    assertEquals([builtIn.code, builtIn.text.includes("FAIL")], [0, false], builtIn.text);
    const fixtures = 'fixtures = { clean = "make all", flagged = "make" }';
    world.write({ "belay.toml": `${rule(`program = "make"\n${fixtures}`)}[[rules]]\nid = "reads"\ntool = "Grep"` });
    const { code, text } = await world.belay(["rules", "test"]);
    assertEquals(code, 1);
    for (const problem of ['"make all": it was flagged', "no unknown fixture", "no flagged fixture"]) {
      assertStringIncludes(text, problem);
    }
    assertStringIncludes((await world.belay(["rules"])).stdout, 'reads never sees "Grep"');

    const explained = await world.belay(["explain", "cd .. && rm -r project"]);
    assertStringIncludes(explained.stdout, `deletes ${world.project} and all below it\nVerdict: block`);
    assertEquals((await world.belay(["explain", "ls", "--json"])).json.verdict, "allow");
  }));

Deno.test("in the hook, an own rule sees what a harmless program's globs and variables expand to", () =>
  inWorld({ "belay.toml": rule('severity = "block"\nprogram = "cat"\nargs = "a.key"'), "a.key": "" }, async (world) => {
    const agent = await world.started();
    for (const command of ["cat *.key", 'for f in a.key; do cat "$f"; done']) {
      assertStringIncludes((await agent.beforeShell(command)).refusal, "own");
    }
    assert(!(await agent.beforeShell("cat *.toml")).refusal);
  }));
