import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { holdsUntilRelease, must, planned, PROJECT, refused, UNAUDITED, verifiedCycle } from "../../support/cycle.ts";
import { questionTool } from "../../support/payloads.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness("Stop keeps a two-step goal going until it is complete", UNAUDITED, async (agent) => {
  await must(agent, ["goal", "start", "Mend the app"]);
  await must(agent, ["goal", "step", "Fix it"]);
  await must(agent, ["goal", "step", "Describe it"]);
  await must(agent, ["goal", "criterion", "It is described", "--run", "test -f USAGE.md"]);
  assertMatch((await agent.stop()).refusal, /Criterion c1[^]*step 1.*`belay start`/);
  await must(agent, ["start"]);
  assertMatch((await agent.stop()).refusal, /Criterion c1[^]*"Fix it" is in plan[^]*`belay plan --next`\.$/);
  await must(agent, ["orchestrate", "reset"]);
  await verifiedCycle(agent);
  assertEquals((await agent.status()).goal.steps.map((step) => step.status), ["done", "open"]);
  await refused(agent, ["goal", "check"]);
  await planned(agent);
  agent.world.write({ "USAGE.md": "Run it.\n" });
  await must(agent, ["done"]);
  assertStringIncludes((await agent.stop()).refusal, "`belay goal done`");
  assertNotMatch((await must(agent, ["goal", "done"])).text, /never seen to fail/);
  const { refusal, notice } = await agent.stop();
  assertEquals([refusal, (await agent.status()).goal], ["", null]);
  assertStringIncludes(notice, "complete and verified");
});

Deno.test("completion is refused with every reason at once", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    assertStringIncludes(await refused(agent, ["goal", "done"]), "is empty");
    await must(agent, ["goal", "step", "Fix it"]);
    await must(agent, ["goal", "criterion", "Never", "--run", "false"]);
    await must(agent, ["goal", "criterion", "The user likes it"]);
    await planned(agent);
    const { missing } = (await agent.belay(["goal", "done", "--json"])).json;
    assertMatch(
      missing.join("\n"),
      /^The cycle.*\nStep 1.*\nCriterion c1.*\n.*belay confirm c2.*\nOpen: failing.*"test".*$/,
    );
  }));

Deno.test("a criterion of true completes nothing while the checks fail, and is named when they pass", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "step", "Do the hard part"]);
    await must(agent, ["goal", "criterion", "Tests pass", "--run", "true"]);
    await must(agent, ["goal", "drop", "1", "Too hard"]);
    assertStringIncludes((await agent.afterShell("belay goal drop")).notice, "Too hard");
    assertStringIncludes(await refused(agent, ["goal", "done"]), "Open: failing");
    world.write({ "app.txt": "fixed" });
    assertMatch((await must(agent, ["goal", "done"])).text, /was dropped: "Too hard"[^]*c1.*never seen to fail/);
  }));

Deno.test("an overridden or abandoned cycle closes no step", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "step", "Fix it"]);
    await planned(agent);
    await must(agent, ["orchestrate", "reset"]);
    await planned(agent);
    await agent.prompt("orchestrate done");
    assertEquals((await agent.status()).goal.steps[0].status, "open");
  }));

Deno.test("only the user confirms or removes a criterion, and no reset or restart does", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "criterion", "The user likes it"]);
    await must(agent, ["goal", "criterion", "Never", "--run", "false"]);
    for (const verb of ["confirm", "remove", "met"]) assertEquals((await agent.belay(["goal", verb, "c1"])).code, 2);
    await must(agent, ["goal", "blocked", "Stuck"]);
    await refused(agent, ["goal", "start", "Something easier"]);
    await must(agent, ["reset", "--state"]);
    await refused(agent, ["goal", "done"]);
    await must(agent, ["goal", "start", "Something easier"]);
    assertStringIncludes((await agent.prompt("belay confirm c2")).notice, "by its command alone");
    assertMatch(await refused(agent, ["goal", "done"]), /Criterion c1[^]*Criterion c2/);
    await agent.prompt("belay confirm c1");
    await agent.prompt("belay remove c2");
    await must(agent, ["goal", "done"]);
  }));

Deno.test("a release leaves the goal resumable, however many stops came before", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex");
    await must(agent, ["goal", "start", "Mend the app"]);
    for (let turn = 0; turn < 9; turn++) {
      assertEquals((await holdsUntilRelease(agent)).holds, 3);
      await agent.prompt("Go on.");
    }
    await must(agent, ["goal", "blocked", "No access"]);
    const { refusal, notice } = await agent.stop();
    assertEquals(refusal, "");
    assertStringIncludes(notice, "No access");
    await must(agent, ["goal", "resume"]);
    assertStringIncludes((await agent.stop()).refusal, "not complete");
  }));

testEachHarness("a blocking question is refused only under a goal", PROJECT, async (agent) => {
  const question = questionTool(agent.harness, "Which database?", "SQLite");
  assertEquals((await agent.before(question)).json, undefined);
  await must(agent, ["goal", "start", "Mend the app"]);
  assertStringIncludes((await agent.before(question)).refusal, "interview assume");
  await must(agent, ["goal", "blocked", "It takes a decision"]);
  assertEquals((await agent.before(question)).refusal, "");
});

Deno.test("the summary names what a reset or a deletion did away with", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed", "tests/hard.sh": "exit 1" }, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "step", "Do the hard part"]);
    Deno.removeSync(`${world.project}/tests/hard.sh`);
    await must(agent, ["reset", "--state"]);
    await must(agent, ["goal", "start", "Something easier"]);
    assertEquals((await agent.belay(["goal", "criterion", "The user likes it", "--run", " "])).code, 2);
    await must(agent, ["goal", "criterion", "Easy", "--run", "true"]);
    await must(agent, ["goal", "done"]);
    assertMatch((await agent.stop()).notice, /reset.*"Mend the app".*"Do the hard part"[^]*deleted.*"tests\/hard.sh"/);
  }));

Deno.test("the visual gate holds a goal that has no cycle", () =>
  inWorld({ "belay.toml": "workflow.visual_gate = true" }, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Make a page"]);
    await must(agent, ["goal", "criterion", "It exists", "--run", "test -e index.html"]);
    await agent.edit("index.html", "<p>");
    assertStringIncludes(await refused(agent, ["goal", "done"]), 'render: "index.html"');
    await agent.after({ tool_name: "mcp__playwright__browser_snapshot", tool_input: {} });
    assertStringIncludes((await must(agent, ["goal", "done"])).text, "no checks");
  }));

Deno.test("a refusal names a command that leads on, not itself again", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    const next = async () => (await agent.belay(["goal", "done", "--json"])).json.next;
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "step", "Fix it"]);
    await must(agent, ["goal", "drop", "1", "It works"]);
    assertEquals(await next(), 'belay goal step "<what>"');
    await must(agent, ["goal", "criterion", "The user likes it"]);
    assertEquals(await next(), 'belay pause "Please confirm c1"');
    const worker = await agent.subagent();
    await worker.edit("notes.txt", "new");
    while ((await worker.finish("Done.")).refusal);
    assertEquals(await next(), "belay evidence record");
  }));

Deno.test("beginning a blocked goal's next step takes the goal up again, and other work does not", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "step", "Fix it"]);
    await must(agent, ["goal", "blocked", "No access"]);
    assertEquals((await must(agent, ["start", "Tidy the notes", "--json"])).json.goal.status, "blocked");
    await must(agent, ["orchestrate", "reset"]);
    assertEquals((await must(agent, ["start", "--json"])).json.goal.status, "active");
  }));

Deno.test("a criterion that is also a check runs once for both", () => {
  const command = "echo run >> ../runs; grep -q fixed app.txt";
  return inWorld({ ...PROJECT, "belay.toml": `[checks]\ntest = "${command}"\n` }, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "criterion", "Tests pass", "--run", command]);
    assertStringIncludes(await refused(agent, ["goal", "done"]), "Criterion c1");
    world.write({ "app.txt": "fixed" });
    assertNotMatch((await must(agent, ["goal", "done"])).text, /never seen to fail/);
    assertEquals(world.read("../runs"), "run\nrun\nrun\n", "Once when it is added, and once at each done.");
  });
});

Deno.test("a criterion proves a goal's own edit only if it runs something", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    world.write({ "greet.sh": "echo bye\n" });
    await must(agent, ["goal", "start", "Greet"]);
    await must(agent, ["goal", "criterion", "It is written", "--run", "cat greet.sh | grep -q hello"]);
    world.write({ "greet.sh": "echo hello\n" });
    assertStringIncludes(await refused(agent, ["goal", "done"]), "unproved");
    await must(agent, ["goal", "criterion", "It greets", "--run", "sh greet.sh | grep -q 'hello you'"]);
    world.write({ "greet.sh": "echo hello you\n" });
    assertStringIncludes((await must(agent, ["goal", "done"])).text, "complete and verified");
  }));
