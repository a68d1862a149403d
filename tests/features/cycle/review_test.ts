import { assertEquals, assertStringIncludes } from "@std/assert";
import { must, PLAN, planned, PROJECT, refused, review } from "../../support/cycle.ts";
import { writeTool } from "../../support/payloads.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness("a PASS needs a reviewer that read the plan and edited nothing", PROJECT, async (agent) => {
  await planned(agent);
  await agent.stop({ last_assistant_message: "VERDICT: PASS" });
  assertStringIncludes(await refused(agent, ["next"]), "reviewer subagent");

  const idle = await agent.subagent();
  await idle.afterShell("ls -l .belay/plans");
  assertStringIncludes((await idle.finish("VERDICT: PASS")).parent!.context, "did not read the plan");

  const meddler = await agent.subagent();
  await meddler.afterShell("belay plan");
  await meddler.after(writeTool(agent.harness, (await agent.status()).plan, PLAN));
  await meddler.finish("VERDICT: PASS");
  if (agent.harness === "gemini") await agent.stop();
  await refused(agent, ["next"]);

  const reader = await agent.subagent();
  await reader.afterShell(`cat ${(await agent.status()).plan}`);
  await reader.finish("**VERDICT: PASS** (with one small remark)");
  await must(agent, ["next"]);
});

Deno.test("a subagent that was started before audit is no reviewer", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex");
    const early = await agent.subagent();
    await planned(agent);
    await early.afterShell("belay plan");
    assertStringIncludes((await early.finish("VERDICT: PASS")).parent!.context, "not started during");
    await refused(agent, ["next"]);
  }));

Deno.test("a FAIL stands until the plan really changes", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await review(agent, "VERDICT: FAIL");
    await must(agent, ["plan"], `\n${PLAN.replaceAll("[ ]", "[x]").replaceAll("\n", "  \r\n")}`);
    await review(agent);
    assertStringIncludes(await refused(agent, ["next"]), "FAIL stands");
    await must(agent, ["orchestrate", "reset"]);
    await planned(agent, "The same again");
    await review(agent);
    assertStringIncludes(await refused(agent, ["next"]), "FAIL stands");
    await must(agent, ["plan"], `${PLAN}- [ ] Nothing else changes in the repository\n`);
    await review(agent);
    await must(agent, ["next"]);
  }));

Deno.test("a PASS is for the plan that was read", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    const reviewer = await agent.subagent();
    await reviewer.after({ tool_name: "Read", tool_input: { file_path: (await agent.status()).plan } });
    await must(agent, ["plan"], PLAN.replace("Replace", "Swap"));
    assertStringIncludes((await reviewer.finish("VERDICT: PASS")).parent!.context, "has changed since");
    await refused(agent, ["next"]);
  }));

Deno.test("changing Acceptance voids a PASS, and ticking boxes or adding a step does not", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await review(agent);
    await must(agent, ["next"]);
    world.write({ "app.txt": "fixed" });
    await must(agent, ["plan"], PLAN.replace("says fixed", "exists"));
    assertStringIncludes(await refused(agent, ["next"]), "Acceptance has changed");
    assertEquals((await agent.status()).next, "belay orchestrate audit");
    await must(agent, ["plan"], PLAN.replaceAll("[ ]", "[x]").replace("\n\n", "\n- Tidy the notes\n\n"));
    await must(agent, ["orchestrate", "done"]);
  }));

testEachHarness("a subagent cannot move the workflow, and gets no root guidance", PROJECT, async (agent) => {
  await must(agent, ["start", "Fix the app"]);
  const child = await agent.subagent();
  for (
    const command of [
      "belay next",
      "cd . && ~/bin/belay orchestrate reset",
      "belay plan <<E\nx\nE",
      "belay goal done",
      "cat x | belay --json plan",
      "belay checkpoint restore 1",
    ]
  ) {
    assertStringIncludes((await child.beforeShell(command)).refusal, "child-moves-workflow");
  }
  for (
    const command of [
      "belay plan",
      "cat plan.md || belay plan",
      "belay plan </dev/null",
      "belay status",
      "belay next --help",
    ]
  ) {
    assertEquals((await child.beforeShell(command)).refusal, "");
  }
  assertEquals((await child.afterShell("ls")).context, "");
  assertStringIncludes((await child.finish("Nothing to do.")).parent!.context, "Phase: plan");
});
