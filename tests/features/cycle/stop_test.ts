import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { holdsUntilRelease, must, planned, PROJECT, UNAUDITED } from "../../support/cycle.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness(
  "Stop holds three times without progress, and again after a person speaks",
  UNAUDITED,
  async (agent) => {
    await planned(agent);
    assertMatch((await agent.stop()).refusal, /has not run[^]*`belay done`\.$/);
    const { holds, notice } = await holdsUntilRelease(agent);
    assertEquals(holds, 2);
    assertMatch(notice, /without progress.*unverified/);
    await agent.prompt("Change nothing, just explain.");
    const explained = await agent.stop();
    assertEquals(explained.refusal, "");
    assertStringIncludes(explained.notice, "still open, in build");
    await agent.prompt("Please go on.");
    agent.world.write({ "app.txt": "still broken" });
    assertEquals((await holdsUntilRelease(agent)).holds, 3);
  },
);

Deno.test("new source is progress up to the limit, and source seen before is not", () =>
  inWorld({ ...PROJECT, "belay.toml": `${UNAUDITED["belay.toml"]}max_holds = 7\n` }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    assertEquals((await holdsUntilRelease(agent, (hold) => world.write({ "app.txt": `try ${hold}` }))).holds, 7);
    await agent.prompt("<task-notification>done</task-notification>");
    assertEquals((await agent.stop()).refusal, "");
    await agent.prompt("Try again.");
    await agent.edit("app.txt", "try 6");
    assertEquals(
      (await holdsUntilRelease(agent, (hold) => world.write({ "app.txt": `try ${5 + hold % 2}` }))).holds,
      4,
    );
  }));

Deno.test("Stop holds neither earlier phases, nor covered source, nor another session", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["start", "Fix the app"]);
    const planning = await agent.stop();
    assertEquals(planning.refusal, "");
    assertStringIncludes(planning.notice, "still open, in plan");
    await agent.prompt("orchestrate build");
    assertEquals((await (await world.started("codex")).stop()).refusal, "");
    world.write({ "app.txt": "fixed" });
    await must(agent, ["check"]);
    assertEquals((await agent.stop()).refusal, "");
  }));

Deno.test("Stop lets go after a pause, on background work and with a full context", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await must(agent, ["pause", "Which database?"]);
    assertMatch((await agent.stop()).notice, /Which database.*unverified/);
    await agent.prompt("SQLite");
    await agent.edit("app.txt", "sqlite");
    assertStringIncludes((await agent.stop()).refusal, "not done");
    assertStringIncludes(
      (await agent.stop({ background_tasks: [{ type: "subagent", status: "running" }] })).notice,
      "background work",
    );
    agent.record({ type: "assistant", message: { usage: { input_tokens: 5, cache_read_input_tokens: 950 } } });
    assertStringIncludes((await agent.stop({ context_window: { context_window_size: 1000 } })).notice, "nearly full");
  }));
