import { assert, assertEquals } from "@std/assert";
import { catalogueOf, settingsFaults } from "../../../lib/features/guards/catalogue.ts";
import { testRules } from "../../../lib/features/guards/fixtures.ts";
import { judgeToolCall } from "../../../lib/features/guards/hook.ts";
import { BUILT_IN_RULES } from "../../../lib/features/guards/packs/mod.ts";
import { callOf, stage } from "../../../lib/features/guards/playground.ts";
import { loadSettings } from "../../../lib/settings/load.ts";
import { effectsOf } from "../../../lib/shell/call.ts";
import { REPOSITORY, writeFiles } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { inPlayground } from "./support.ts";

const PACKS = `${REPOSITORY}/lib/features/guards/packs`;

/** A rule about a program that no other rule has a reason to look at. */
const noListing = {
  id: "no-listing",
  severity: "block",
  why: "An example.",
  fixtures: { clean: ["pwd"], flagged: ["ls"], unknown: ["$PROGRAM"] },
  judge({ runs }) {
    if (!runs.some(({ program }) => program === "ls")) return;
    return { evidence: { command: "ls" }, happened: "It lists.", report: ["That."], next: "Stop.", summary: "No." };
  },
};

async function rulesInHook(command, playground) {
  const context = await stage(playground, {});
  const call = callOf(command, context);
  const hook = { ...context, harness: { name: context.harness }, effects: () => effectsOf(call, context.env) };
  const verdicts = await judgeToolCall.run({ ...context, call }, hook);
  return verdicts.map(({ rule, severity }) => `${severity}: ${rule}`);
}

Deno.test("a new rule that passes its fixtures is enforced, and can be set, once it is listed", () =>
  inPlayground(async (playground) => {
    assertEquals((await testRules([noListing]))[0].problems, []);
    assertEquals(await rulesInHook("ls", playground), []);
    BUILT_IN_RULES.push(noListing);
    try {
      assertEquals(await rulesInHook("ls", playground), ["block: no-listing"]);
      const weaker = 'guards.severity.no-listing = "advisory"';
      writeFiles(playground.project, { "belay.toml": weaker });
      assertEquals(await rulesInHook("ls", playground), ["block: no-listing"]);
      writeFiles(playground.home, { ".config/belay/belay.toml": weaker });
      assertEquals(await rulesInHook("ls", playground), ["advisory: no-listing"]);
    } finally {
      BUILT_IN_RULES.pop();
    }
  }));

Deno.test("every rule in a pack's folder is listed, once, and named like its file", async () => {
  const ids = [];
  for (const pack of [...Deno.readDirSync(PACKS)].filter(({ isDirectory }) => isDirectory)) {
    for (const { name } of Deno.readDirSync(`${PACKS}/${pack.name}`)) {
      const exported = Object.values(await import(`${PACKS}/${pack.name}/${name}`));
      for (const { id } of exported.filter((value) => value.judge)) {
        assertEquals(`${id.replaceAll("-", "_")}.ts`, name);
        ids.push(id);
      }
    }
  }
  assertEquals(BUILT_IN_RULES.map(({ id }) => id).sort(), ids.sort());
});

Deno.test("a rule that crashes fails its fixtures", async () => {
  const [{ problems }] = await testRules([{ ...noListing, judge: () => Promise.reject("boom") }]);
  assertEquals(problems.filter((problem) => problem.includes("boom")).length, 3);
});

Deno.test("a mistake about a built-in rule, in either file, is named and costs nothing else", () =>
  inPlayground(async ({ home, project, env }) => {
    const text = 'guards.severity = { future = "off", edit-lint = "block", git-discard = "block" }\n' +
      '[[rules]]\nid = "vital-delete"\nprogram = "make"';
    const files = { project: [project, "belay.toml"], user: [home, ".config/belay/belay.toml"] };
    for (const [file, [folder, name]] of Object.entries(files)) {
      writeFiles(folder, { [name]: text });
      const settings = await loadSettings(project, env);
      Deno.removeSync(`${folder}/${name}`);
      assertEquals(
        settingsFaults(settings).problems,
        [
          "guards.severity.future: no built-in rule has this id, so it is ignored",
          "guards.severity.edit-lint: this rule matches text and cannot block, so it is ignored",
          "rules.vital-delete.id: is a built-in rule (see [guards.severity]), so the rule goes by rule-1",
        ].map((problem) => `The ${file}'s belay.toml: ${problem}`),
      );
      const levels = new Map(catalogueOf(settings).entries.map(({ rule, level }) => [rule.id, level]));
      assertEquals(
        ["edit-lint", "git-discard", "vital-delete", "rule-1"].map((id) => levels.get(id)),
        ["advisory", "block", "block", "halt-and-report"],
      );
    }
  }));

Deno.test("the user hears once of a severity that was not applied", () =>
  inWorld({ "belay.toml": 'guards.severity = { future = "off", vital-delete = "off" }' }, async (world) => {
    const agent = world.agent();
    const { notice } = await agent.hook("session-start");
    assert(notice.includes("no built-in rule") && notice.includes("may not set guards.severity.vital-delete"), notice);
    assert(!(await agent.beforeShell("ls")).notice);
  }));
