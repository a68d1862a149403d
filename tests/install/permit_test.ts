import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { carryOut, planGrant, planWithdrawal } from "../../install/installing/permitting.ts";
import { permitFor, RUNNABLE } from "../../install/sites/permissions.ts";
import { projectSite } from "../../install/sites/sites.ts";
import { HARNESS_NAMES } from "../../lib/harness/names.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { makeRepository, writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { onMachine, snapshot } from "./machine.ts";

const sitesOf = ({ project, env }) => HARNESS_NAMES.map((name) => projectSite(name, project, env));
const grant = (machine) => carryOut(() => planGrant(sitesOf(machine), machine.env), machine.env);
const withdraw = (machine) => carryOut(() => planWithdrawal(sitesOf(machine), machine.env), machine.env);
const permitted = (machine) =>
  sitesOf(machine).filter((site) => SETUPS[site.harness].repositoryRules?.allowChecks(site))
    .map(({ harness }) => harness);

const ASKING = HARNESS_NAMES.filter((name) => name !== "codex");
const OWN_SETTINGS = {
  ".claude/settings.local.json": '{\r\n\t"permissions": { "allow": ["Bash(belay status:*)"] }\r\n}',
  ".gemini/settings.json": '{\n  // Ours.\n  "ui": {}\n}\n',
};

Deno.test("every command states what it can do", () => {
  assertEquals(RUNNABLE.filter(([, { access }]) => !access).map(([words]) => words), []);
});

Deno.test("a permit takes in every command of its kind, and by prefix no other", () => {
  for (const granted of [["reads", "records"], ["reads", "records", "runs"]]) {
    const { allowed, bare } = permitFor(granted, new Map([["HOME", "/nowhere"]]));
    for (const [words, { access }] of RUNNABLE) {
      const isCovered = allowed.some((prefix) => `${words} `.startsWith(`${prefix} `));
      if (granted.includes(access)) assert(isCovered || bare.includes(words), words);
      else assert(!isCovered, words);
    }
  }
});

for (const [name, files] of Object.entries({ "no settings": { "a.txt": "a" }, "its own settings": OWN_SETTINGS })) {
  Deno.test(`in a project with ${name}, undo and uninstall each put back every byte`, () =>
    onMachine(async (machine) => {
      makeRepository(machine.project, files);
      const [home, project] = [snapshot(machine.home), snapshot(machine.project)];
      await machine.install();
      await grant(machine);
      assertEquals(permitted(machine), ASKING);
      assertEquals((await grant(machine)).footprint.changes(), []);
      await withdraw(machine);
      assertEquals([permitted(machine), snapshot(machine.project)], [[], project]);
      await grant(machine);
      await machine.uninstall();
      assertEquals([snapshot(machine.home), snapshot(machine.project)], [home, project]);
    }));
}

Deno.test("undo keeps the rules that the user had or has added, and another repository's permit", () =>
  onMachine(async (machine) => {
    const other = { env: machine.env, project: `${machine.folder}/other` };
    makeRepository(machine.project, OWN_SETTINGS);
    makeRepository(other.project, { "a.txt": "a" });
    await machine.install();
    await grant(machine);
    await grant(other);
    const settings = `${machine.project}/.claude/settings.local.json`;
    machine.editJson(settings, ({ permissions }) => permissions.allow.push("Read"));
    await withdraw(machine);
    assertEquals(machine.json(settings), { permissions: { allow: ["Bash(belay status:*)", "Read"] } });
    assertEquals([permitted(machine), permitted(other)], [[], ASKING]);
    assertStringIncludes(machine.read(".gemini/belay/permit.toml"), "done");
    await machine.uninstall({ harnesses: ["claude"] });
    assertEquals(permitted(other), ASKING.filter((name) => name !== "claude"));
  }));

Deno.test("Gemini CLI loads the user's policies after a permit exactly if it did before", () =>
  onMachine(async (machine) => {
    makeRepository(machine.project, { "a.txt": "a" });
    const paths = () => machine.json(`${machine.project}/.gemini/settings.json`).policyPaths;
    await grant(machine);
    assertEquals(paths(), ["~/.gemini/policies", "~/.gemini/belay/permit.toml"]);
    await withdraw(machine);
    machine.write({ ".gemini/settings.json": '{ "policyPaths": ["~/strict"] }' });
    await grant(machine);
    assertEquals(paths(), ["~/.gemini/belay/permit.toml"]);
  }));

Deno.test("no permit is written into a file that does not parse, or through a link out of the project", () =>
  onMachine((machine) => {
    makeRepository(machine.project, { ".gemini/settings.json": "{ oops" });
    assertThrows(() => planGrant(sitesOf(machine), machine.env), Error, "not valid JSON");
    writeFiles(machine.project, { ".gemini/settings.json": "{}" });
    machine.write({ "elsewhere/keep": "" });
    Deno.symlinkSync(machine.path("elsewhere"), `${machine.project}/.claude`);
    assertThrows(() => planGrant(sitesOf(machine), machine.env), Error, "leads out of the project");
  }));

Deno.test("the agent cannot grant a permit, the user must agree, and a goal warns until they have", () =>
  inWorld({}, async (world) => {
    await world.belay(["install", "--harness=claude,copilot"]);
    const agent = await world.started("claude");
    assertStringIncludes((await agent.belay(["permit", "--yes"])).stderr, "Only the user");
    assertStringIncludes((await agent.belay(["goal", "start", "Ship it"])).stdout, "will stall");

    const unanswered = await world.belay(["permit"]);
    assertStringIncludes(unanswered.stdout, "can run any command through them");
    assertMatch(unanswered.stdout, /Copilot CLI: .*\n.*whatever follows/);
    assertMatch(unanswered.stderr, /Nothing was changed.*permit --yes/);
    assertStringIncludes((await world.belay(["permit", "--yes"])).stdout, "Granted.");
    await agent.belay(["reset", "--state"]);
    assertEquals((await agent.belay(["goal", "start", "Ship it", "--json"])).json.warnings, []);
  }));
