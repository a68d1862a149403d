import { assert, assertEquals, assertFalse, assertRejects, assertStringIncludes } from "@std/assert";
import { handOver } from "../../../lib/features/continuity/hand_over.ts";
import { git } from "../../support/scratch.ts";
import { type Agent, inWorld, type World } from "../../support/world.ts";
import { CAN_SANDBOX, PLAN, PROJECT, reachBuild, sandboxed, sessionOf, step, workOf } from "./support.ts";

/** A world in which a Claude Code session has a cycle in build. */
function testWithCycle(name: string, body: (first: Agent, world: World) => unknown, ignore = false) {
  Deno.test(name, { ignore }, () =>
    inWorld({ ...PROJECT, "sub/file": "" }, async (world) => {
      const first = await world.started();
      await reachBuild(first);
      await body(first, world);
    }));
}

const owners = (...agents: Agent[]) => agents.filter((agent) => workOf(agent).cycle).map(({ id }) => id);

testWithCycle("another harness is told, takes over and finishes with the same receipts", async (first, world) => {
  world.write({ "a.txt": "two\n" });
  await step(first, ["check"]);
  const before = await first.status();
  const second = world.agent("codex");
  const { context } = await second.hook("session-start", { source: "startup" });
  assertStringIncludes(context.split("\n").find((line) => line.includes("`belay resume`"))!, "Change the word");
  assertEquals((await second.status()).phase, "idle");

  await step(second, ["resume"]);
  const after = await second.status();
  for (const field of ["phase", "plan", "missing", "next"]) assertEquals(after[field], before[field]);
  assertEquals([owners(first, second), workOf(second).formerOwners], [[second.id], [first.id]]);
  assertStringIncludes((await first.prompt("Go on.")).context, "has taken over");
  assertFalse((await first.stop()).refusal);
  await step(second, ["next"]);
  await step(second, ["next"]);
  assertEquals((await second.status()).outcome, "verified");
  assertEquals((await first.belay(["resume"])).code, 1);
});

testWithCycle("a fork or a cleared session is told, and not bound", async (first, world) => {
  for (const source of ["fork", "clear"]) {
    const other = world.agent();
    assertStringIncludes((await other.hook("session-start", { source })).context, "belay resume");
    assertEquals(owners(first, other), [first.id]);
  }
});

testWithCycle("concurrent resumes leave one owner", async (first, world) => {
  const rivals = await Promise.all([world.started("codex"), world.started("gemini"), world.started()]);
  await Promise.all(rivals.map((rival) => rival.belay(["resume"])));
  assertEquals([owners(first).length, owners(...rivals).length], [0, 1]);
});

testWithCycle("work that a crash left between two owners goes to the next who asks, once", async (first, world) => {
  const [crashed, next, late] = await Promise.all([world.started(), world.started(), world.started()]);
  const dying = Object.assign(sessionOf(crashed), { updateWork: () => Promise.reject(new Error("killed")) });
  await assertRejects(() => handOver(sessionOf(first), dying), Error, "killed");
  const parcel = `.belay/sessions/${first.id}/parcel.state`;
  const leftover = world.read(parcel).replace(`"to":"${crashed.id}"`, `"to":"${next.id}"`);
  await step(next, ["resume"]);
  world.write({ [parcel]: leftover });
  assertEquals((await late.belay(["resume", first.id])).code, 1);
  assertEquals(owners(first, crashed, next, late), [next.id]);
});

testWithCycle("a session with its own cycle takes no other", async (first, world) => {
  const second = await world.started();
  await step(second, ["start", "Something else"]);
  assertStringIncludes((await second.belay(["resume", first.id])).stderr, "already has");
  assertEquals(owners(first, second).length, 2);
});

testWithCycle("after git clean, the owner or its successor gets the work back", async (first, world) => {
  for (const agent of [first, await world.started("gemini")]) {
    git(world.project, "clean", "-fdxq");
    await first.afterShell("git clean -fdx");
    assertStringIncludes((await step(agent, ["resume"])).stdout, "back from checkpoint");
    const { phase, plan } = await agent.status();
    assertEquals([phase, world.read(plan)], ["build", PLAN]);
  }
});

testWithCycle("a cycle that was closed before git clean stays closed", async (first, world) => {
  await step(first, ["orchestrate", "reset"]);
  git(world.project, "clean", "-fdxq");
  assertEquals((await first.belay(["resume"])).code, 1);
  assertFalse(workOf(first).cycle);
});

testWithCycle("work that a clone planted is not offered", async (first, world) => {
  Deno.removeSync(`${world.home}/.local/state`, { recursive: true });
  const second = world.agent();
  assertFalse((await second.hook("session-start", { source: "startup" })).context.includes("resume"));
  assert(world.read(`.belay/sessions/${first.id}/work.state`));
});

testWithCycle("a sandbox in a subfolder leaves the hand-over to the next hook", async (first, world) => {
  const second = world.agent("codex");
  await second.hook("session-start", { source: "startup", cwd: `${world.project}/sub` });
  assert((await sandboxed(second, ["resume", "--json"], "sub")).json.pending);
  assertStringIncludes((await second.afterShell("belay resume")).context, "Took over");
  assertEquals(owners(first, second), [second.id]);
  assertEquals(world.read(`sub/.belay/plans/${workOf(second).cycle?.id}.plan`), PLAN);
}, !CAN_SANDBOX);
