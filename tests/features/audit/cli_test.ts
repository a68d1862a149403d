import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { statOf } from "../../../lib/base/files.ts";
import { RULES } from "../../../lib/features/audit/rules.ts";
import { REPOSITORY } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { CLAUDE, config, GEMINI, geminiConfig, HOOK, onClaude } from "./support.ts";

const BROKEN = { [`my app/${GEMINI}`]: geminiConfig("Stop") };

Deno.test("an error is reported with its place, harness and fix, and exits with 1", () =>
  inWorld(BROKEN, async (world) => {
    const { code, stdout } = await world.belay(["audit"]);
    assertEquals(code, 1);
    assertStringIncludes(stdout, `my app/${GEMINI}:3: error unknown-event (gemini)\n`);
    assertStringIncludes(stdout, "Fix: Rename it to AfterAgent.");
  }));

Deno.test("warnings exit with 0, and the script is read but not run", () =>
  inWorld({ ...onClaude(), [HOOK]: 'require("fs").writeFileSync("ran", ""); process.exit(2);' }, async (world) => {
    const { code, json } = await world.belay(["audit", "--json"]);
    assertEquals([code, json.ok, json.counts, json.scripts], [0, true, { error: 0, warning: 1, note: 0 }, [HOOK]]);
    assertEquals((await world.belay(["audit", "--format", "json"])).json, json);
    assertFalse(statOf(`${world.project}/ran`));
  }));

Deno.test("SARIF names each result's rule and place", () =>
  inWorld(BROKEN, async (world) => {
    const { code, json } = await world.belay(["audit", "--sarif"]);
    const [{ tool, results: [result] }] = json.runs;
    const { artifactLocation, region } = result.locations[0].physicalLocation;
    assertEquals([code, json.version, result.level], [1, "2.1.0", "error"]);
    assertEquals([result.ruleId, tool.driver.rules[result.ruleIndex].id], ["unknown-event", "unknown-event"]);
    assertEquals([artifactLocation.uri, region.startLine], [`my%20app/${GEMINI}`, 3]);
    assertEquals((await world.belay(["audit", "--format", "sarif"])).json, json);
  }));

Deno.test("a harness's own folder can be audited by itself", () =>
  inWorld({ ...onClaude(), [HOOK]: "process.exit(2);" }, async (world) => {
    const { json } = await world.belay(["audit", ".claude", "--json"]);
    assertEquals(json.findings.map(({ file }: { file: string }) => file), ["hooks/guard.js"]);
  }));

Deno.test("in the home, a script under ~ has to exist", () =>
  inWorld({ [CLAUDE]: config("Stop", { command: "~/gone.sh" }) }, async (world) => {
    assertEquals((await world.belay(["audit"])).code, 0);
    assertEquals((await world.belay(["audit"], { env: { HOME: world.project } })).code, 1);
  }));

Deno.test("in the home, a script of the project does not", () =>
  inWorld(onClaude(), async (world) => {
    assertEquals((await world.belay(["audit"], { env: { HOME: world.project } })).code, 0);
  }));

Deno.test("no hooks, no folder and no such format each say so", () =>
  inWorld({ "a.txt": "" }, async (world) => {
    const results = await Promise.all(
      [[], ["gone"], ["--format", "xml"]].map((args) => world.belay(["audit", ...args])),
    );
    assertEquals(results.map(({ code }) => code), [0, 1, 2]);
    assertMatch(results.map(({ text }) => text).join(""), /No hooks found[^]*not a folder[^]*text, json, sarif/);
  }));

for (const [scope, flags] of Object.entries({ home: [], project: ["--project"] })) {
  Deno.test(`Belay's own installation in the ${scope} audits clean`, () =>
    inWorld({ "a.txt": "" }, async (world) => {
      const installed = await world.belay(["install", "--harness", "claude,codex,gemini", "--trust", ...flags]);
      assertEquals(installed.code, 0, installed.text);
      const { json } = await world.belay(["audit", flags.length ? world.project : world.home, "--json"]);
      assertEquals(json.findings, []);
      assertEquals(json.configs.map(({ harness }: { harness: string }) => harness), ["claude", "codex", "gemini"]);
    }));
}

Deno.test("the manual lists every rule", () => {
  const manual = Deno.readTextFileSync(`${REPOSITORY}/docs/audit.md`);
  assertEquals(Object.keys(RULES).filter((id) => !manual.includes(`\`${id}\``)), []);
});
