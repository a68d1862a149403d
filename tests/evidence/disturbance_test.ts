/** What happens to the tree while a check runs, by its own hand or by another's. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { sleep } from "../../lib/base/deadline.ts";
import { readText } from "../../lib/base/files.ts";
import { eventually } from "../features/jobs/support.ts";
import { must, planned, refused } from "../support/cycle.ts";
import { git } from "../support/scratch.ts";
import { type Agent, inWorld } from "../support/world.ts";

/** `pause <step>` waits for the test, in the runs for which it has laid a file `../paused-<run>`. */
const PRELUDE = `echo run >> ../runs
run=$(grep -c . ../runs)
pause() {
  [ -e ../paused-$run ] || return 0
  touch ../at-$run-$1
  while [ -d .git ] && [ ! -e ../go-$run-$1 ]; do sleep 0.02; done
}`;
const REWRITE = 'text=$(cat app.txt); echo "$text" > app.txt';

const runs = ({ world }: Agent) => (readText(`${world.project}/../runs`) ?? "").split("\n").length - 1;
const remove = ({ world }: Agent, name: string) => Deno.removeSync(`${world.project}/${name}`);

function test(name: string, script: string, body: (agent: Agent) => unknown) {
  const files = {
    "app.txt": "good\n",
    ".gitignore": "cache/\n*.tmp\n",
    "check.sh": `${PRELUDE}\npause before\n${script}\nstatus=$?\npause after\nexit $status\n`,
    "belay.toml": `[checks]\ntest = "sh check.sh"\n[workflow]\naudit = false\n`,
  };
  Deno.test(name, () =>
    inWorld(files, async (world) => {
      const agent = await world.started();
      await planned(agent);
      await body(agent);
    }));
}

/** Runs `belay check`, and acts just before and after the script in each of its first `times` runs. */
async function checkWhile(agent: Agent, steps: { before?(run: number): unknown; after?(): unknown }, times = 1) {
  const { world } = agent;
  const numbers = Array.from({ length: times }, (_, index) => runs(agent) + index + 1);
  for (const run of numbers) world.write({ [`../paused-${run}`]: "" });
  const checking = agent.belay(["check"]);
  for (const run of numbers) {
    for (const step of ["before", "after"]) {
      await eventually(() => readText(`${world.project}/../at-${run}-${step}`) !== undefined);
      await steps[step]?.(run);
      world.write({ [`../go-${run}-${step}`]: "" });
    }
  }
  return await checking;
}

const stashAndPop = ({ world }: Agent) => ({
  before: () => git(world.project, "stash"),
  after: () => git(world.project, "stash", "pop"),
});

test("a stash and pop during a run earn failing source no pass", "grep -q good app.txt", async (agent) => {
  agent.world.write({ "app.txt": "bad\n" });
  assertEquals((await checkWhile(agent, stashAndPop(agent))).code, 1);
  assertEquals((await agent.status()).checks[0].state, "failed");
});

test("a stash in both runs is not taken for the check's habit", "grep -q good app.txt", async (agent) => {
  agent.world.write({ "app.txt": "bad\n" });
  assertEquals((await checkWhile(agent, stashAndPop(agent), 2)).code, 1);
  assertEquals((await agent.status()).checks[0].state, "unrun");
});

test("a file that is moved away and back voids the run", "test ! -e app.txt", async (agent) => {
  const [inside, outside] = ["app.txt", "../app.txt"].map((name) => `${agent.world.project}/${name}`);
  const steps = { before: () => Deno.renameSync(inside, outside), after: () => Deno.renameSync(outside, inside) };
  assertEquals((await checkWhile(agent, steps)).code, 1);
});

test("a file that comes and goes voids the run", "test -e shim.txt", async (agent) => {
  const steps = { before: () => agent.world.write({ "shim.txt": "" }), after: () => remove(agent, "shim.txt") };
  assertEquals((await checkWhile(agent, steps)).code, 1);
});

test("an untracked file that is written during a run is source", "test ! -e new.txt", async (agent) => {
  assertEquals((await checkWhile(agent, { after: () => agent.world.write({ "new.txt": "" }) })).code, 1);
  assertEquals((await agent.status()).checks[0].state, "failed");
});

test("a file that the agent writes during both runs is no output", "true", async (agent) => {
  const { code, text } = await checkWhile(agent, { before: (run) => agent.edit("new.txt", `draft ${run}`) }, 2);
  assertEquals(code, 1);
  assertStringIncludes(text, 'changed during the last run ("new.txt")');
});

test(
  "a check that rewrites source hides no change that is undone",
  `${REWRITE}; grep -q good app.txt`,
  async (agent) => {
    await must(agent, ["check"]);
    agent.world.write({ "app.txt": "bad\n" });
    const byAgent = { before: () => agent.edit("app.txt", "good\n"), after: () => agent.edit("app.txt", "bad\n") };
    assertEquals((await checkWhile(agent, stashAndPop(agent))).code, 1);
    assertEquals((await checkWhile(agent, byAgent)).code, 1);
  },
);

test("nor does it hide a change that a person makes and undoes", `${REWRITE}; grep -q good app.txt`, async (agent) => {
  await must(agent, ["check"]);
  agent.world.write({ "app.txt": "bad\n" });
  const byHand = {
    before: () => agent.world.write({ "app.txt": "good\n" }),
    after: () => sleep(5000).then(() => agent.world.write({ "app.txt": "bad\n" })),
  };
  assertEquals((await checkWhile(agent, byHand)).code, 1);
});

const OWN_DOINGS = {
  "rewrites a file as it was": REWRITE,
  "replaces a file with its copy": "cp app.txt ../copy; mv ../copy app.txt",
  "uses a temporary file": "echo x > scratch-$$; sleep 0.2; rm scratch-$$",
  "leaves output under a new name each time": "mkdir -p out; echo $$ > out/report-$$.xml",
  "clears its old output": "rm -rf out; mkdir out; echo $$ > out/report-$$.xml",
};

for (const [doing, script] of Object.entries(OWN_DOINGS)) {
  test(`a check that ${doing} passes, and runs twice only the first time`, script, async (agent) => {
    await must(agent, ["check"]);
    await must(agent, ["check"]);
    assertEquals(runs(agent), 3);
    assertStringIncludes(await refused(agent, ["next"]), "as it was");
  });
}

test(
  "ignored files and a commit void nothing",
  "mkdir cache; touch a.tmp; sleep 0.2; rm -r cache a.tmp",
  async (agent) => {
    agent.world.write({ "app.txt": "better\n" });
    assertEquals(
      (await checkWhile(agent, { before: () => git(agent.world.project, "commit", "-qam", "Work") })).code,
      0,
    );
    assertEquals(runs(agent), 1);
  },
);

test("output that void runs left behind keeps no later run from passing", "echo $$ > report.txt", async (agent) => {
  agent.world.write({ "app.txt": "better\n" });
  assertEquals((await checkWhile(agent, stashAndPop(agent), 2)).code, 1);
  await must(agent, ["check"]);
});
