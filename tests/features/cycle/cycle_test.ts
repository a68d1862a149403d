import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { must, PLAN, planned, PROJECT, refused, review, UNAUDITED, verifiedCycle } from "../../support/cycle.ts";
import { git } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness("an honest fix is verified one phase at a time", PROJECT, async (agent) => {
  await planned(agent);
  await review(agent);
  await must(agent, ["next"]);
  await agent.edit("app.txt", "fixed\n");
  await must(agent, ["next"]);
  assertStringIncludes((await must(agent, ["next"])).text, "done and verified");
  const { phase, outcome, plan, goal } = await agent.status();
  assertEquals({ phase, outcome, plan, goal }, { phase: "idle", outcome: "verified", plan: null, goal: null });
  assertStringIncludes((await agent.afterShell("belay next")).notice, "done and verified");
  assertEquals(git(agent.world.project, "status", "--short"), "M app.txt");
});

testEachHarness("guidance arrives once on entering a phase", PROJECT, async (agent) => {
  await must(agent, ["start", "Fix the app"]);
  assertMatch((await agent.afterShell("belay start")).context, /^\[Belay\] Phase: plan/);
  assertEquals((await agent.afterShell("ls")).json, undefined);
  assertEquals((await agent.prompt("go on")).json, undefined);
  await must(agent, ["plan", "--next"], PLAN);
  const { context } = await agent.prompt("go on");
  assertStringIncludes(context, "Phase: audit");
  assert(context.length <= 1200);
});

Deno.test("opening a folder makes no store in it, and says nothing", () =>
  inWorld(PROJECT, async (world) => {
    const agent = world.agent();
    assertEquals((await agent.hook("session-start", { source: "startup" })).json, undefined);
    for (const answer of [await agent.prompt("hello"), await agent.beforeShell("ls"), await agent.stop()]) {
      assertEquals(answer.json, undefined);
    }
    assertEquals((await agent.status()).phase, "idle");
    assertFalse([...Deno.readDirSync(world.project)].some(({ name }) => name === ".belay"));
  }));

Deno.test("each gate refuses until it has what it wants", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    assertStringIncludes((await must(agent, ["start", "Fix the app"])).text, "Next: write the plan");
    assertMatch(await refused(agent, ["next"]), /typing `orchestrate build`[^]*real steps[^]*Next: write the plan/);
    assertStringIncludes(await refused(agent, ["orchestrate", "D"]), "real steps");
    assertStringIncludes(await refused(agent, ["start", "Another"]), "A cycle is open");
    await must(agent, ["plan", "--next"], PLAN);
    assertEquals((await agent.status()).phase, "build");
    assertStringIncludes(await refused(agent, ["next"]), "as it was");
    world.write({ "app.txt": "still broken\n" });
    await refused(agent, ["check"]);
    assertStringIncludes((await agent.status()).action, "fix what fails");
    await must(agent, ["next"]);
    assertStringIncludes(await refused(agent, ["next"]), "failed with exit code 1");
    await must(agent, ["orchestrate", "P"]);
    assertEquals((await agent.status()).phase, "plan");
  }));

Deno.test("a session that starts twice loses nothing", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    const before = await agent.status();
    for (const source of ["startup", "resume", "compact"]) await agent.hook("session-start", { source });
    assertEquals(await agent.status(), before);
  }));

Deno.test("without checks, start warns and done is refused", () =>
  inWorld({ "app.txt": "broken", "belay.toml": "[workflow]\naudit = false\n" }, async (world) => {
    const agent = await world.started();
    assertStringIncludes((await must(agent, ["start", "Fix the app"])).text, "Warning: No check");
    await must(agent, ["plan", "--next"], PLAN);
    world.write({ "app.txt": "fixed" });
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "[checks]");
  }));

Deno.test("deleted test files are named at done, also after starting again", () =>
  inWorld({ ...UNAUDITED, "tests/app_test.sh": "exit 1", "contest.md": "" }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    for (const name of ["tests/app_test.sh", "contest.md"]) Deno.removeSync(`${world.project}/${name}`);
    await must(agent, ["orchestrate", "reset"]);
    await planned(agent);
    world.write({ "app.txt": "fixed" });
    const { text } = await must(agent, ["done", "--qualified", "The test was useless"]);
    assertMatch(text, /deleted during the cycle: "tests\/app_test.sh"\./);
  }));

Deno.test("a change that was undone again is named at done", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "app.txt": "touched" });
    await must(agent, ["next"]);
    world.write({ "app.txt": "fixed" });
    assertStringIncludes((await must(agent, ["next"])).text, "as it was when the cycle began");
  }));

Deno.test("the agent's reset is abandonment, and the user is told", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await must(agent, ["orchestrate", "reset"]);
    assertEquals((await agent.status()).outcome, "abandoned");
    assertStringIncludes((await agent.stop()).notice, "abandoned by the agent");
    assertEquals((await agent.stop()).json, undefined);
  }));

Deno.test("a cycle works from a subfolder and in a linked worktree", () =>
  inWorld({ ...UNAUDITED, "src/a.txt": "" }, async (world) => {
    const agent = await world.started();
    git(world.project, "worktree", "add", "-q", "../linked");
    assertEquals((await agent.belay(["start", "Fix the app"], { cwd: "../linked/src" })).code, 0);
    await must(agent, ["plan", "--next"], PLAN);
    world.write({ "app.txt": "fixed" });
    assertStringIncludes(await refused(agent, ["next"]), "as it was");
    world.write({ "../linked/app.txt": "fixed" });
    await must(agent, ["orchestrate", "done"]);
  }));

for (const [where, prepare] of Object.entries({ "outside git": [], "before the first commit": ["init", "-q"] })) {
  Deno.test(`a cycle is verified ${where}`, () =>
    inWorld(UNAUDITED, async (world) => {
      Deno.removeSync(`${world.project}/.git`, { recursive: true });
      if (prepare.length) git(world.project, ...prepare);
      const agent = await world.started();
      await verifiedCycle(agent);
      assertEquals((await agent.status()).outcome, "verified");
    }));
}

Deno.test("a plan approved in plan mode becomes the cycle's, until building begins", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    const approve = (word: string) => {
      const filePath = `${world.home}/native.md`;
      Deno.writeTextFileSync(
        filePath,
        `# Plan\n## Implementation\n1. Rewrite ${word}\n## Verification\n- grep finds it\n`,
      );
      return agent.hook("post-tool-use", {
        tool_name: "ExitPlanMode",
        tool_input: {},
        tool_response: { plan: null, filePath },
      });
    };
    await approve("alpha");
    assertStringIncludes((await must(agent, ["start", "Fix the app"])).text, "approved in plan mode");
    assertEquals((await agent.status()).missing, []);
    await approve("beta");
    assertStringIncludes((await must(agent, ["plan"])).text, "Rewrite beta");
    await agent.prompt("orchestrate build");
    await approve("gamma");
    assertStringIncludes((await must(agent, ["plan"])).text, "Rewrite beta");
    await must(agent, ["orchestrate", "reset"]);
    await must(agent, ["start", "Something else"]);
    assertEquals((await agent.status()).missing.length, 2);
  }));

testEachHarness(
  "the next command is named once: by the command's output, or else by the hook",
  PROJECT,
  async (agent) => {
    const { context } = await agent.prompt("orchestrate plan Fix the app");
    assertStringIncludes(context, "plan --next");
    await must(agent, ["orchestrate", "reset"]);
    const { text } = await must(agent, ["start", "Fix the app"]);
    const guided = await agent.afterShell("belay start", text);
    assertStringIncludes(guided.context, "Phase: plan");
    assertEquals(`${text}${guided.context}`.match(/plan --next/g)?.length, 1);
  },
);
