import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { must, planned, PROJECT, UNAUDITED } from "../../support/cycle.ts";
import { questionTool } from "../../support/payloads.ts";
import { type Agent, inWorld } from "../../support/world.ts";

const COMPLETE = { tool_name: "update_goal", tool_input: { status: "complete" } };
const create = (token_budget?: number) => ({
  tool_name: "create_goal",
  tool_input: { objective: "Mend", token_budget },
});
const answered = (agent: Agent, tool: object, status: string) =>
  agent.hook("post-tool-use", { ...tool, tool_response: { goal: { status } } });
const isUnderGoal = async (agent: Agent) =>
  (await agent.before(questionTool(agent.harness, "Which?", "A"))).refusal !== "";

Deno.test("a native goal with nothing of Belay's under it may always complete", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex");
    await planned(agent);
    await must(agent, ["orchestrate", "reset"]);
    await answered(agent, create(), "active");
    assertEquals((await agent.before(COMPLETE)).json, undefined);
  }));

Deno.test("a native goal is held to the cycle under it, also after a reset", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex");
    await answered(agent, create(), "active");
    await planned(agent);
    assertStringIncludes((await agent.stop()).refusal, "is in audit");
    assertStringIncludes((await agent.before(COMPLETE)).refusal, "is open");
    await must(agent, ["reset", "--state"]);
    assertStringIncludes((await agent.before(COMPLETE)).refusal, 'The check "test"');
    assertEquals((await agent.before({ ...COMPLETE, tool_input: { status: "blocked" } })).json, undefined);
  }));

Deno.test("the completion hook reads receipts, runs nothing, and completes Belay's goal too", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started("codex");
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "criterion", "It ran", "--run", "echo run >> ../runs"]);
    world.write({ "late.md": "" });
    assertStringIncludes((await agent.before(COMPLETE)).refusal, "Criterion c1");
    assertEquals(world.read("../runs"), "run\n");
    await must(agent, ["goal", "check"]);
    assertEquals((await agent.before(COMPLETE)).json, undefined);
    assertStringIncludes((await answered(agent, COMPLETE, "complete")).notice, "complete and verified");
  }));

Deno.test("unreadable state completes no goal, and blocked still works", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex", "s1");
    await must(agent, ["goal", "start", "Mend the app"]);
    await agent.afterShell("belay goal start");
    const file = ".belay/sessions/s1/work.state";
    for (const content of ["{", '{"format":99}', '{"format":1,"goal":7}']) {
      world.write({ [file]: content });
      assertMatch((await agent.before(COMPLETE)).refusal, /work.state/);
      assertEquals((await agent.belay(["goal", "done"])).code, 1);
      await must(agent, ["goal", "blocked", "The state is broken"]);
      assertEquals([world.read(file), (await agent.status()).phase], [content, null]);
    }
    Deno.removeSync(`${world.project}/.belay`, { recursive: true });
    assertStringIncludes((await agent.before(COMPLETE)).refusal, "is gone");
    assertEquals((await agent.status()).next, "belay resume");
  }));

Deno.test("a goal's budget is the user's to choose", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    assertEquals((await agent.before(create())).json, undefined);
    const [line] = /belay allow \w+/.exec((await agent.before(create(5000))).refusal)!;
    await agent.prompt(line);
    assertEquals((await agent.before(create(5000))).json, undefined);
    world.write({ "belay.toml": "[goals]\ntoken_budget = 1000\n" });
    assertEquals((await agent.before(create(1000))).json, undefined);
    assertStringIncludes((await agent.before(create(1001))).refusal, "block: goal-budget");
  }));

Deno.test("Codex's goal is followed through its rollout and its tools, whichever spoke last", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const set = { type: "event_msg", payload: { type: "thread_goal_updated", goal: { status: "active" } } };
    agent.record(set, ...Array(3000).fill({ padding: "x".repeat(1000) }));
    assertEquals(await isUnderGoal(agent), true);
    await answered(agent, COMPLETE, "complete");
    assertEquals(await isUnderGoal(agent), false);
    agent.record(set);
    assertEquals(await isUnderGoal(agent), true);
    agent.record({ payload: { role: "user", content: [{ text: "User cleared the goal." }] } });
    assertEquals(await isUnderGoal(agent), false);
  }));

Deno.test("Claude Code's /goal is followed through its transcript", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("claude");
    for (
      const [status, active] of [[{ met: false }, true], [{ met: true }, false], [{ met: false, failed: true }, false]]
    ) {
      agent.record({ type: "attachment", attachment: { type: "goal_status", ...status as object } });
      assertEquals(await isUnderGoal(agent), active);
    }
  }));

Deno.test("Claude Code's /goal counts from its prompt, before the transcript has it, until the transcript ends it", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("claude");
    for (const prompt of ["/goal", "/goal clear", "/goals of the team"]) await agent.prompt(prompt);
    assertEquals(await isUnderGoal(agent), false);
    await agent.prompt("/goal all tests pass");
    assertEquals(await isUnderGoal(agent), true);
    agent.record({ type: "attachment", attachment: { type: "goal_status", met: true } });
    assertEquals(await isUnderGoal(agent), false);
  }));
