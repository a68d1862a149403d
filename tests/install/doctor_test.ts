import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import type { Row } from "../../install/doctor/row.ts";
import { lstatOf, readText } from "../../lib/base/files.ts";
import { VERSION } from "../../lib/base/version.ts";
import { writeFiles } from "../support/scratch.ts";
import { inWorld, type RunOptions, type World } from "../support/world.ts";
import { GEMINI_HOOKS, snapshot } from "./machine.ts";

const BIN = ".local/share/belay/bin";

function installed(harness: string, body: (world: World) => unknown, ...flags: string[]) {
  return inWorld({}, async (world) => {
    world.env.PATH = "/usr/bin:/bin";
    assertEquals((await world.belay(["install", "--harness", harness, "--trust", ...flags])).code, 0);
    await body(world);
  });
}

/** The rows that are no pass, one to a line. Every row has evidence, and each of these a remedy. */
async function complaints(world: World, args: string[] = [], options?: RunOptions) {
  const { code, json } = await world.run(join(world.home, BIN, "belay"), ["doctor", "--json", ...args], options);
  const rows: Row[] = json.rows;
  assert(rows.every(({ status, evidence, remedy }) => evidence && (status === "pass" || remedy)));
  assertEquals(code, rows.some(({ status }) => status === "fail") ? 1 : 0);
  return rows.filter(({ status }) => status !== "pass")
    .map(({ status, check, evidence }) => `${status} ${check}: ${evidence}`).join("\n");
}

/** Looks at the doctor's complaints while a file in the home is changed. */
async function expectWhile(world: World, name: string, change: (text: string) => string, expected: RegExp) {
  const before = readText(join(world.home, name));
  writeFiles(world.home, { [name]: change(before ?? "") });
  assertMatch(await complaints(world), expected);
  if (before === undefined) Deno.removeSync(join(world.home, name));
  else writeFiles(world.home, { [name]: before });
}

Deno.test("with nothing installed the doctor fails, and makes no file", () =>
  inWorld({}, async (world) => {
    const before = snapshot(world.home);
    const { code, stdout } = await world.belay(["doctor"]);
    assertEquals([code, snapshot(world.home)], [1, before]);
    assertStringIncludes(stdout, "Run: belay install");
  }));

Deno.test("a harness is unverified until a hook of this version has run there, and the doctor forges no record", () =>
  installed("claude,codex,gemini", async (world) => {
    const before = snapshot(world.home, { identity: true });
    assertMatch(await complaints(world), /^(warn seen running: unverified.*\n?){3}$/);
    assertEquals(snapshot(world.home, { identity: true }), before);

    const { id } = await world.started("codex");
    assertEquals(await complaints(world, ["--harness", "codex"]), "");
    assertMatch(await complaints(world, ["--harness", "gemini"]), /unverified/);
    const records = `.local/state/belay/sessions/${id}/invocations.jsonl`;
    await expectWhile(world, records, (text) => text.replaceAll(VERSION, "0.0.1"), /unverified.*version 0\.0\.1/);
    await expectWhile(world, records, (text) => text.replace(/"at":\d+/g, '"at":1'), /unverified.*days old/);
  }));

Deno.test("Claude Code: a dropped file, a crippled entry and a switch each fail", () =>
  installed("claude", async (world) => {
    const expect = (from: string, to: string, expected: RegExp) =>
      expectWhile(world, ".claude/settings.json", (text) => text.replace(from, to), expected);
    await expect("{", "{ // note", /fail registered: .*line 1: no hook loads/);
    await expect('"Stop"', '"Notification"', /fail registered: .*no entry for Stop/);
    await expect("|Write", "", /fail registered: .*misses Write/);
    await expect('"timeout": 10', '"async": true', /fail registered: .*"async"/);
    await expect("--harness claude", "--harness codex", /fail registered: .*--harness codex/);
    await expectWhile(
      world,
      "project/.claude/settings.json",
      () => '{"disableAllHooks":true}',
      /fail .*disableAllHooks/,
    );
    assertMatch(await complaints(world, [], { env: { BELAY_OFF: "1" } }), /fail registered: BELAY_OFF/);
  }));

Deno.test("Codex: an untrusted, changed or disabled hook fails, and --fix trusts only on consent", () =>
  installed("codex", async (world) => {
    const [hooks, config] = [".codex/hooks.json", ".codex/config.toml"];
    await expectWhile(world, hooks, (text) => text.replace("{", '{"$schema":"x",'), /fail registered: .*no hook loads/);
    await expectWhile(world, hooks, (text) => text.replace('"timeout": 10', '"timeout": 11'), /^fail trusted: Changed/);
    await expectWhile(world, config, (text) => `${text}enabled = false\n`, /fail trusted: Disabled.*SessionEnd/);
    await expectWhile(
      world,
      config,
      (text) => `${text}[features]\nhooks = false\n`,
      /fail registered: .*hooks feature/,
    );
    writeFiles(world.home, { [config]: "" });
    assertMatch(await complaints(world, ["--fix"]), /fail trusted: Untrusted/);
    assertMatch(await complaints(world, ["--fix", "--trust"]), /^warn seen running.*$/);
  }));

Deno.test("Gemini CLI: seconds for milliseconds, fatal settings and each switch fail", () =>
  installed("gemini", async (world) => {
    const settings = (text: string, expected: RegExp) =>
      expectWhile(world, ".gemini/settings.json", () => text, expected);
    await expectWhile(world, GEMINI_HOOKS, (text) => text.replace("10000", "10"), /fail registered: .*after 10 ms/);
    await settings('{"a": 1,}', /fail registered: .*settings.json, line 1/);
    await settings('{"hooksConfig": {"enabled": false}}', /fail registered: .*hooksConfig.enabled/);
    await settings('{"hooksConfig": {"disabled": ["belay-stop"]}}', /fail registered: .*belay-stop/);
    const overrides = JSON.stringify({ belay: { overrides: [`!${world.home}/*`] } });
    await expectWhile(world, ".gemini/extensions/extension-enablement.json", () => overrides, /fail .*is disabled/);
  }));

Deno.test("a project's hooks fail in an untrusted folder, and a command that the project brought is not run", () =>
  installed("codex,gemini", async (world) => {
    assertMatch(await complaints(world), /fail trusted: Codex does not trust[^]*fail trusted: Gemini CLI does not/);
    world.write({ "belay-stop": '#!/bin/sh\ntouch "$0.ran"\n' });
    const plant = (text: string) => text.replace(/~\S+belay-stop/, join(world.project, "belay-stop"));
    await expectWhile(world, "project/.codex/hooks.json", plant, /Stop entry does not run the installed Belay/);
    assertEquals(lstatOf(join(world.project, "belay-stop.ran")), undefined);
  }, "--project"));

Deno.test("a missing, old or toothless executable fails, and --fix mends it", () =>
  installed("claude", async (world) => {
    const replace = (name: string, script: string) => {
      Deno.removeSync(join(world.home, BIN, name));
      if (script) writeFiles(join(world.home, BIN), { [name]: `#!/bin/sh\n${script}\n` });
    };
    replace("belay-stop", "");
    replace("belay-session-end", "echo belay 0.0.1");
    assertMatch(await complaints(world), /belay-stop is missing\n.*belay-session-end is belay 0\.0\.1/);
    writeFiles(world.home, { ".claude/settings.json": "{}" });
    assertMatch(await complaints(world, ["--fix"]), /^warn seen running.*$/);

    replace("belay-pre-tool-use", `[ "$1" != --version ] || echo belay ${VERSION}`);
    assertMatch(await complaints(world), /fail registered: A sample .* was not refused/);
    assertMatch(await complaints(world, ["--fix"]), /^warn seen running.*$/);
  }));

Deno.test("damaged or lost state, bad settings, no git and an older belay on PATH are each reported", () =>
  installed("claude", async (world) => {
    const agent = await world.started();
    await agent.belay(["start", "A task"]);
    await agent.prompt("Go on.");
    await expectWhile(
      world,
      `.local/state/belay/sessions/${agent.id}/session.json`,
      () => "{",
      /fail state: .*damaged/,
    );
    await expectWhile(
      world,
      `project/.belay/sessions/${agent.id}/work.state`,
      () => '{"format":99}',
      /fail state: .*newer/,
    );
    await expectWhile(world, "project/belay.toml", () => "[checks\n", /fail settings: .*belay.toml, line 1/);
    Deno.removeSync(join(world.project, ".belay"), { recursive: true });
    writeFiles(world.home, { "old/belay": "#!/bin/sh\necho belay 0.0.1\n" });
    assertMatch(
      await complaints(world, [], { env: { PATH: join(world.home, "old") } }),
      /fail state: .*is gone.*\nfail git: .*\nwarn PATH: .*is belay 0\.0\.1/,
    );
  }));
