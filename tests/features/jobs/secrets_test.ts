import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { must, refused } from "../../support/cycle.ts";
import { inWorld, type World } from "../../support/world.ts";
import { start } from "./support.ts";

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const TOKEN = `ghp_${RANDOM}`;
/** Prints the token in two pieces, with other output between them. */
const PRINT = `API_TOKEN=${TOKEN}; printf 'using %.12s' $API_TOKEN; echo between >&2; sleep 0.2; ` +
  'printf %s "$API_TOKEN" | cut -c13-';

function assertMasked(text: string) {
  assertStringIncludes(text, "[masked]");
  assert(!text.includes(RANDOM.slice(-20)), text);
}

async function assertNotStored(world: World) {
  const { code, stdout } = await world.run("grep", ["-rl", RANDOM.slice(-20), world.folder]);
  assertEquals([code, stdout], [1, ""]);
}

Deno.test("a job's secrets are neither stored nor repeated", () =>
  inWorld({}, async (world) => {
    const agent = await world.started();
    const id = await start(agent, PRINT);
    for (const args of [["wait", id], ["log", id], ["log", id, "--json"], ["list"], ["list", "--json"]]) {
      assertMasked((await must(agent, ["bg", ...args])).text);
    }
    const { refusal } = await agent.stop();
    assertMasked(refusal);
    assertStringIncludes(refusal, "[masked]\n");
    await assertNotStored(world);
  }));

Deno.test("the receipt for a subagent's own command keeps no secret", () =>
  inWorld({}, async (world) => {
    const agent = await world.started();
    // A check's two streams share one pipe, so other output would become part of the token.
    const print = PRINT.replace("echo between >&2; ", "");
    assertMasked((await must(agent, ["evidence", "record", "--json", "--", print])).text);
    await assertNotStored(world);
  }));

Deno.test("a check with a secret runs as written, and its receipt vouches for that command alone", () => {
  const settings = (password: string) =>
    `[checks]\ntest = '''DB_PASSWORD=${password}; echo ${TOKEN}; test $DB_PASSWORD = $(cat word)'''\n`;
  return inWorld({ word: "right" }, async (world) => {
    world.write({ "../.config/belay/belay.toml": settings("right") });
    const agent = await world.started();
    assertMasked((await must(agent, ["check", "--json"])).text);
    await must(agent, ["evidence", "record"]);
    await must(agent, ["start", "Fix the app"]);
    assert(!(await must(agent, ["status", "--json"])).text.includes(TOKEN));
    assertEquals((await world.run("grep", ["-rl", TOKEN, ".belay"])).stdout, "");

    await must(agent, ["goal", "start", "Log in"]);
    await must(agent, ["goal", "criterion", "Right", "--run", "PASSWORD=right; test $PASSWORD = $(cat word)"]);
    await must(agent, ["goal", "criterion", "Wrong", "--run", "PASSWORD=wrong; test $PASSWORD = $(cat word)"]);
    await refused(agent, ["goal", "check"]);
    const { criteria } = (await agent.status()).goal;
    assertEquals(criteria.slice(-2).map(({ met }) => met), [true, false]);
    assertMasked(criteria.at(-1).run);
  });
});

Deno.test("a refused call is repeated and logged without its secret", () =>
  inWorld({ "belay.toml": '[[rules]]\nid = "no-curl"\nprogram = "curl"\n' }, async (world) => {
    const agent = await world.started("codex");
    const { refusal, notice } = await agent.beforeShell(`curl -H 'Cookie: sid=${RANDOM}' localhost`);
    assertMasked(refusal + notice);
    await assertNotStored(world);
  }));
