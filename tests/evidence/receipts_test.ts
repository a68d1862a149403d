import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { must, planned, refused } from "../support/cycle.ts";
import { git } from "../support/scratch.ts";
import { type Agent, inWorld } from "../support/world.ts";

/** A cycle in build whose one check is `script`. Each run of it leaves a line in a file outside the project. */
function building(script: string, body: (agent: Agent, runs: () => number) => unknown, workflow = "") {
  const files = {
    "app.txt": "one",
    "check.sh": `echo run >> ../runs\n${script}\n`,
    "belay.toml": `[checks]\ntest = "sh check.sh"\n[workflow]\naudit = false\n${workflow}`,
  };
  return inWorld(files, async (world) => {
    const agent = await world.started("codex");
    await planned(agent);
    await body(agent, () => world.read("../runs").split("\n").length - 1);
  });
}

Deno.test("a receipt holds each command, its exit code, its duration and the end of its output", () =>
  building("seq 1 5000; exit 4", async (agent) => {
    const { code, json, stderr } = await agent.belay(["check", "--json"]);
    const [result] = JSON.parse(agent.world.read(json.receipt)).results;
    assertEquals([code, result.command, result.exitCode, typeof result.ms], [1, "sh check.sh", 4, "number"]);
    assertMatch(result.tail, /^[^]{4000}$/);
    assertMatch(result.tail, /4999\n5000\n$/);
    assertStringIncludes(stderr, `4999\n5000\nLog: ${result.log}\n`);
    assertMatch(Deno.readTextFileSync(result.log), /^1\n2\n3\n/);
  }));

Deno.test("staging and committing void no receipt, and an edit or a new file does", () =>
  building("grep -q two app.txt", async (agent, runs) => {
    const { world } = agent;
    const state = async () => (await agent.status()).checks[0].state;
    world.write({ "app.txt": "two", "new.txt": "new" });
    await must(agent, ["check"]);
    git(world.project, "add", "-A");
    git(world.project, "commit", "-qm", "Work");
    assertEquals(await state(), "passed");
    world.write({ "app.txt": "six" });
    assertEquals(await state(), "unrun");
    world.write({ "app.txt": "two", "more.txt": "" });
    assertEquals(await state(), "unrun");
    Deno.removeSync(`${world.project}/more.txt`);
    await must(agent, ["orchestrate", "done"]);
    assertEquals(runs(), 1);
  }));

Deno.test("files that the checks create are not source, until someone else changes them", () =>
  building("wc -l ../runs > report.txt", async (agent, runs) => {
    await must(agent, ["check"]);
    await must(agent, ["check"]);
    assertEquals(runs(), 3, "Only the first check needs a rerun to tell its own output.");
    assertStringIncludes(await refused(agent, ["next"]), "as it was");
    assertEquals((await agent.stop()).refusal, "");
    agent.world.write({ "report.txt": "by hand" });
    assertStringIncludes((await agent.stop()).refusal, "has not run");
  }));

Deno.test("a change during a run forces one rerun", () =>
  building("echo formatted > app.txt", async (agent, runs) => {
    await must(agent, ["check"]);
    assertEquals(runs(), 2);
  }));

Deno.test("source that never holds still earns no pass", () =>
  building("echo more >> app.txt", async (agent, runs) => {
    assertStringIncludes(await refused(agent, ["check"]), 'during the last run ("app.txt")');
    assertEquals(runs(), 2);
    await refused(agent, ["orchestrate", "done"]);
  }));

Deno.test("a later failure on the same source outranks a pass", () =>
  building("test ! -e ../flaky", async (agent) => {
    agent.world.write({ "app.txt": "two" });
    await must(agent, ["check"]);
    agent.world.write({ "../flaky": "" });
    await refused(agent, ["check"]);
    await refused(agent, ["orchestrate", "done"]);
  }));

Deno.test("a failure that a sandbox may have caused comes with a command for the user's terminal", () =>
  building('test -z "$CODEX_SESSION_ID" || { echo "listen EPERM"; exit 1; }; grep -q two app.txt', async (agent) => {
    agent.world.write({ "app.txt": "two" });
    const [, command] = /in their terminal: belay (.*)/.exec(await refused(agent, ["check"]))!;
    assertEquals((await agent.world.belay(command!.split(" "))).code, 0);
    assertEquals((await agent.world.belay(["done", `--session=${agent.id}`])).code, 0);
  }));

Deno.test("a check that hangs is ended and fails", () =>
  building("trap 'exit 0' TERM; sleep 600", async (agent) => {
    assertStringIncludes(await refused(agent, ["check"]), "ran out of time");
  }, "check_timeout_seconds = 1"));
