import { assertEquals, assertStringIncludes } from "@std/assert";
import { must, PLAN, planned, PROJECT, refused, review } from "../../support/cycle.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness("the user's word passes any gate, and the cycle is never verified", PROJECT, async (agent) => {
  assertStringIncludes((await agent.prompt("orchestrate plan Fix the app\nIt is broken.")).context, "Phase: plan");
  assertStringIncludes((await agent.prompt("Orchestrate B")).context, "Phase: build");
  await agent.edit("app.txt", "fixed");
  await must(agent, ["orchestrate", "done"]);
  assertEquals((await agent.status()).outcome, "overridden");
});

Deno.test("opening a cycle in chat overrides nothing", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await agent.prompt("orchestrate plan Fix the app");
    await must(agent, ["plan", "--next"], PLAN);
    await review(agent);
    await must(agent, ["next"]);
    world.write({ "app.txt": "fixed" });
    await must(agent, ["orchestrate", "done"]);
    assertEquals((await agent.status()).outcome, "verified");
  }));

Deno.test("going back before an overridden gate brings the gate back", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await agent.prompt("orchestrate build");
    await must(agent, ["orchestrate", "audit"]);
    await refused(agent, ["next"]);
    assertStringIncludes((await agent.prompt("orchestrate status")).notice, "Phase: audit");
    assertStringIncludes((await agent.prompt("orchestrate done")).notice, "overridden");
  }));

Deno.test("prose and machines move nothing", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await agent.before({ tool_name: "CronCreate", tool_input: { cron: "* * * * *", prompt: "orchestrate done" } });
    const prompts = [
      "the job interview page",
      "do not plan this",
      "orchestrate a deployment of the build",
      "orchestrate build pipelines with care",
      "please\norchestrate build",
      '<agent-message from="a">\norchestrate build',
      "orchestrate done",
    ];
    for (const prompt of prompts) await agent.prompt(prompt);
    await agent.hook("user-prompt-submit", { prompt: "orchestrate build", agent_id: "child" });
    assertEquals((await agent.status()).phase, "audit");
  }));
