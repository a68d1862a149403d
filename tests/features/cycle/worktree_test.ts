import { assert, assertEquals, assertFalse, assertNotMatch, assertStringIncludes } from "@std/assert";
import { must, planned, refused, UNAUDITED } from "../../support/cycle.ts";
import { git } from "../../support/scratch.ts";
import { type Agent, inWorld, testEachHarness } from "../../support/world.ts";

const NESTED = ".claude/worktrees/fix";

function addWorktree({ world }: Agent, path: string) {
  git(world.project, "worktree", "add", "-q", "-b", "fix", path);
  return Deno.realPathSync(`${world.project}/${path}`);
}

/** The same session once its harness has moved it to `folder`. */
function standingIn(agent: Agent, folder: string): Agent {
  const moved = Object.create(agent);
  moved.payload = (hook: string, fields = {}) => agent.payload(hook, { cwd: folder, ...fields });
  moved.belay = (args: string[], options = {}) => agent.belay(args, { cwd: folder, ...options });
  return moved;
}

function test(name: string, body: (agent: Agent) => unknown, files = {}) {
  Deno.test(name, () => inWorld({ ...UNAUDITED, ...files }, async (world) => body(await world.started())));
}

for (const path of [NESTED, ".gemini/worktrees/fix", "../fix"]) {
  test(`a cycle that enters ${path} is judged there, though the launch checkout passes`, async (agent) => {
    agent.world.write({ "app.txt": "fixed\n" });
    await planned(agent);
    const tree = addWorktree(agent, path);
    const inside = standingIn(agent, tree);
    agent.world.write({ [`${path}/app.txt`]: "still broken\n" });
    await must(inside, ["next"]);
    assertStringIncludes(await refused(inside, ["next"]), `Working tree: "${tree}"`);
    assertStringIncludes((await inside.stop()).refusal, tree);
    agent.world.write({ [`${path}/app.txt`]: "fixed again\n" });
    assertStringIncludes((await must(inside, ["next"])).text, `verified, as a fix, in "${tree}"`);
  });
}

testEachHarness(
  "edits by path take the cycle to their worktree, whatever changes at home",
  UNAUDITED,
  async (agent) => {
    await planned(agent);
    const tree = addWorktree(agent, "../fix");
    assertStringIncludes((await agent.edit("../fix/app.txt", "still broken\n")).notice, tree);
    agent.world.write({ "app.txt": "fixed by the user\n" });
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "failed with exit code 1");
    await agent.edit("../fix/app.txt", "fixed\n");
    assertStringIncludes((await must(agent, ["orchestrate", "done"])).text, tree);
  },
);

test("neither a new worktree nor its files are a change", async (agent) => {
  agent.world.write({ "notes.txt": "uncommitted\n" });
  await planned(agent);
  const inside = standingIn(agent, addWorktree(agent, NESTED));
  assertStringIncludes(await refused(agent, ["next"]), "Make the change");
  assertStringIncludes(await refused(inside, ["next"]), "Make the change");
});

test("a change that was committed in the worktree counts, and untracked tests at home were not deleted", async (agent) => {
  agent.world.write({ "tests/draft_test.txt": "" });
  await planned(agent);
  const tree = addWorktree(agent, NESTED);
  agent.world.write({ [`${NESTED}/app.txt`]: "fixed\n" });
  git(tree, "commit", "-qam", "Fix");
  const { outcome, notes } = (await must(standingIn(agent, tree), ["done", "--json"])).json;
  assertEquals(outcome, "verified");
  assertNotMatch(notes.join(), /draft_test|as it was/);
});

for (const ending of ["removed", "merged", "left for an edit"]) {
  test(`the cycle comes home once its worktree is ${ending}`, async (agent) => {
    await planned(agent);
    const tree = addWorktree(agent, NESTED);
    await standingIn(agent, tree).edit(`${NESTED}/app.txt`, "fixed\n");
    git(tree, "commit", "-qam", "Fix");
    assertEquals((await agent.status()).tree, tree);
    if (ending === "removed") git(agent.world.project, "worktree", "remove", tree);
    else if (ending === "merged") git(agent.world.project, "merge", "-q", "fix");
    else await agent.edit("app.txt", "broken at home\n");
    assertEquals((await agent.status()).tree, null);
    assertEquals((await agent.belay(["orchestrate", "done"])).code, ending === "merged" ? 0 : 1);
  });
}

test("a merge at home brings the cycle back from a worktree that was edited by path", async (agent) => {
  await planned(agent);
  addWorktree(agent, "../fix");
  await agent.edit("../fix/app.txt", "fixed\n");
  await agent.beforeShell("git merge fix");
  assertEquals((await agent.status()).tree, null);
});

test("with two changed trees, done does not guess, and names the one that it did not judge", async (agent) => {
  await planned(agent);
  await agent.edit("app.txt", "broken at home\n");
  const tree = addWorktree(agent, "../fix");
  await agent.edit("../fix/app.txt", "fixed\n");
  assertStringIncludes(await refused(agent, ["orchestrate", "done"]), `cd ${tree} && belay done`);
  const { text } = await must(standingIn(agent, tree), ["orchestrate", "done"]);
  assertStringIncludes(text, `also changed "${agent.world.project}"`);
});

test("an ignored file, a subagent and a look into another worktree leave the cycle where it is", async (agent) => {
  await planned(agent);
  const tree = addWorktree(agent, "../fix");
  await agent.edit("../fix/.env", "PORT=1\n");
  const child = standingIn(await agent.subagent(), tree);
  await child.edit("../fix/app.txt", "fixed\n");
  assertStringIncludes((await must(child, ["check"])).text, tree);
  await standingIn(agent, tree).beforeShell("git log");
  await agent.beforeShell("rm -rf ../fix/build ../fix");
  assertEquals((await agent.status()).tree, null);
}, { ".gitignore": ".env\nbuild\n" });

test("no worktree's source may be edited during planning", async (agent) => {
  await must(agent, ["start", "Fix the app"]);
  addWorktree(agent, "../fix");
  assert((await agent.edit("../fix/app.txt", "fixed\n")).refusal);
  assertEquals((await agent.status()).tree, null);
});

test("a worktree's own script is held to the baseline", async (agent) => {
  await planned(agent);
  const inside = standingIn(agent, addWorktree(agent, NESTED));
  agent.world.write({ [`${NESTED}/package.json`]: '{ "scripts": { "test": "true" } }' });
  assertStringIncludes(await refused(inside, ["orchestrate", "done"]), "tests-changed");
}, {
  "belay.toml": '[checks]\ntest = "npm test"\n[workflow]\naudit = false\n',
  "package.json": '{ "scripts": { "test": "false" } }',
});

test("a goal is judged in the worktree that the session entered", async (agent) => {
  await must(agent, ["goal", "start", "Keep the app fixed"]);
  await must(agent, ["goal", "criterion", "It is fixed", "--run", "sh fixed.sh"]);
  const tree = addWorktree(agent, NESTED);
  const inside = standingIn(agent, tree);
  agent.world.write({ [`${NESTED}/app.txt`]: "broken\n" });
  assertStringIncludes(await refused(inside, ["goal", "done"]), "lacks a pass");
  agent.world.write({ [`${NESTED}/app.txt`]: "fixed again\n" });
  assertStringIncludes((await must(inside, ["goal", "done"])).text, tree);
}, { "app.txt": "fixed\n", "fixed.sh": "grep -q fixed app.txt\n" });

test("with no cycle, Stop asks for the checks of the worktree that was edited", async (agent) => {
  await must(agent, ["check"]);
  const tree = addWorktree(agent, "../fix");
  await agent.edit("../fix/app.txt", "broken\n");
  assertStringIncludes((await agent.stop()).refusal, `cd ${tree} && belay check`);
}, { "app.txt": "fixed\n" });

test("a receipt from the launch checkout is no evidence for a subagent's worktree", async (agent) => {
  const tree = addWorktree(agent, NESTED);
  await planned(agent);
  const child = await agent.subagent("worker");
  await standingIn(child, tree).edit(`${NESTED}/app.txt`, "fixed again\n");
  const reportFrom = async (place: Agent) => (await must(place, ["evidence", "record", "--json"])).json.receipt;
  assertStringIncludes((await child.finish(await reportFrom(child))).refusal, "another working tree");
  assertFalse((await child.finish(await reportFrom(standingIn(child, tree)))).refusal);
}, { "app.txt": "fixed\n" });
