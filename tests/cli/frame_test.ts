import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { VERSION } from "../../lib/base/version.ts";
import { must, PROJECT } from "../support/cycle.ts";
import { REPOSITORY } from "../support/scratch.ts";
import { DIST, inWorld } from "../support/world.ts";

Deno.test("the version is deno.json's", () => {
  assertEquals(VERSION, JSON.parse(Deno.readTextFileSync(`${REPOSITORY}/deno.json`)).version);
});

Deno.test("every command has help that changes nothing, and refuses an unknown flag", () =>
  inWorld({}, async (world) => {
    const { commands } = (await world.belay(["--help", "--json"])).json;
    for (const name of Object.keys(commands)) {
      const [help, wrong] = await Promise.all([world.belay([name, "--help"]), world.belay([name, "--frobnicate"])]);
      assertEquals([help.code, wrong.code], [0, 2], name);
      assertStringIncludes(help.stdout, `Usage: belay ${name}`);
    }
    assertEquals([...Deno.readDirSync(world.home)].map(({ name }) => name), ["project"]);
    assertEquals([...Deno.readDirSync(world.project)].map(({ name }) => name), [".git"]);
  }));

Deno.test("a wrong call exits with 2 and says what is wrong", () =>
  inWorld({}, async (world) => {
    const calls = {
      "nonsense": "no command",
      "goal nonsense": "no subcommand",
      "next now": "Unexpected argument",
      "pause": "missing",
      "status --session": "needs a value",
      "status --session=": "--session needs a value",
      "start --session= task": "--session needs a value",
      "status --json= now": "--json needs a value",
      "status --constructor": "Unknown flag",
      "status --no-json": "Unknown flag",
    };
    for (const [call, cause] of Object.entries(calls)) {
      const { code, stderr } = await world.belay(call.split(" "));
      assertEquals(code, 2, call);
      assertStringIncludes(stderr, cause);
    }
  }));

Deno.test("the user's words stay as they are, whatever they look like", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    for (const args of [["007"], ["--json", "true"], ["--", "--json is broken"]]) {
      await must(agent, ["start", ...args]);
      assertEquals((await agent.status()).task, args.at(-1));
      await must(agent, ["orchestrate", "reset"]);
    }
  }));

Deno.test("a plain terminal reads the newest session and says so, but never guesses in order to write", () =>
  inWorld(PROJECT, async (world) => {
    await world.started("claude", "old");
    await must(await world.started("codex", "new"), ["start", "Fix the app"]);
    assertMatch(
      (await world.belay(["status"])).stdout,
      /^Showing the newest session here: new[^]*plan --session=new --next`\.\n$/,
    );
    assertEquals((await world.belay(["status", "--line"])).stdout, "belay: plan · Fix the app\n");
    assertStringIncludes((await world.belay(["orchestrate", "reset"])).stderr, "--session");
    const { code, json } = await world.belay(["status", "--json", "--session", "unknown"]);
    assertEquals([code, json.phase], [1, null]);
    assertStringIncludes(json.error, "no record");
  }));

Deno.test("a hint names the executable that gave it, unless that is on PATH", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    const next = async (env: object) =>
      (await agent.belay(["status", "--json"], { env: { BELAY_BIN: undefined, ...env } })).json.next;
    assertEquals(await next({}), `${DIST}/belay start "<task>"`);
    assertEquals(await next({ PATH: `${DIST}:${world.env.PATH}` }), 'belay start "<task>"');
    assertEquals(await next({ BELAY_BIN: `${world.home}/my tools/b` }), `~/'my tools/b' start "<task>"`);
  }));

Deno.test("init writes the detected checks, once", () =>
  inWorld({ "Cargo.toml": "", "src/main.rs": "" }, async (world) => {
    assertEquals((await world.belay(["init"], { cwd: "src" })).code, 0);
    assertMatch(world.read("belay.toml"), /\[checks\]\ntest = "cargo test --no-fail-fast"\n/);
    assertStringIncludes((await world.belay(["init"])).stderr, "exists already");
    assertEquals((await world.agent().hook("session-start")).json, undefined);
  }));
