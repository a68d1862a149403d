import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../../lib/base/files.ts";
import { jobsDocument } from "../../../lib/session/jobs.ts";
import { projectStore } from "../../../lib/state/store.ts";
import { type Agent, inWorld, testEachHarness } from "../../support/world.ts";
import { eventually, finish, hasEnded, pidIn, start, UNTIL_GO } from "./support.ts";

const test = (name: string, body: (agent: Agent) => unknown) =>
  Deno.test(name, () => inWorld({}, async (world) => body(await world.started())));

testEachHarness("a job outlives the command that started it", {}, async (agent) => {
  const id = await start(agent, `${UNTIL_GO}; echo out; echo err >&2; exit 3`);
  assertMatch((await agent.belay(["bg", "list"])).stdout, new RegExp(`^${id} +running`));
  agent.world.write({ go: "" });
  const { code, json } = await agent.belay(["bg", "wait", id, "--json"]);
  assertEquals([code, json.status, json.exitCode], [1, "failed", 3]);
  assertEquals((await agent.belay(["bg", "log", id])).stdout.split("\n").sort(), ["", "err", "out"]);
});

test("several words reach the program as they are", async (agent) => {
  const id = await start(agent, "printf", "%s|", "a b", "$HOME", "it's", "--json", "--");
  assertEquals((await agent.belay(["bg", "wait", id])).code, 0);
  assertEquals((await agent.belay(["bg", "log", id])).stdout, "a b|$HOME|it's|--json|--|\n");
});

test("a wait that times out leaves the job running", async (agent) => {
  const id = await start(agent, UNTIL_GO);
  const { code, json } = await agent.belay(["bg", "wait", id, "--timeout", "0.1", "--json"]);
  assertEquals([code, json.status], [1, "running"]);
  assertEquals((await agent.belay(["bg", "cancel", id, "--json"])).json.status, "cancelled");
});

test("cancel ends children and orphans", async (agent) => {
  const id = await start(agent, "sleep 300 & echo $! > child; (sleep 300 & echo $! > orphan); wait");
  const pids = [await pidIn(agent, "child"), await pidIn(agent, "orphan")];
  assertStringIncludes((await agent.belay(["bg", "cancel", id])).stdout, "was cancelled");
  await eventually(() => pids.every(hasEnded));
});

test("cancel leaves a finished job's result as it is", async (agent) => {
  const id = await finish(agent, "true");
  assertEquals((await agent.belay(["bg", "cancel", id, "--json"])).json.status, "succeeded");
});

test("a job whose runner is killed has failed, and its command ends too", async (agent) => {
  const id = await start(agent, "echo $$ > command; ps -o ppid= -p $PPID > runner; sleep 300");
  const command = await pidIn(agent, "command");
  Deno.kill(await pidIn(agent, "runner"), "SIGKILL");
  assertMatch((await agent.belay(["bg", "wait", id])).stdout, /failed \("its runner was killed"/);
  await eventually(() => hasEnded(command));
});

Deno.test("in Codex's sandbox a job stays in the foreground, and is still delivered", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const env = { CODEX_SANDBOX_NETWORK_DISABLED: "1" };
    const { stdout } = await agent.belay(["bg", "run", "--", "echo", "built"], { env });
    assertMatch(stdout, /^Job (\w+) is running in this terminal[^]*Job \1 succeeded/);
    assertStringIncludes((await agent.prompt("And?")).context, "built");
  }));

test("a long log keeps its end", async (agent) => {
  const id = await finish(agent, "seq 1 600000");
  assertEquals((await agent.belay(["bg", "log", id, "--lines", "2"])).stdout, "599999\n600000\n");
  const folder = `${agent.world.project}/.belay/jobs`;
  const bytes = entriesOf(folder).reduce((sum, { name }) => sum + Deno.statSync(`${folder}/${name}`).size, 0);
  assert(bytes < 1.5 * 1024 * 1024, `${bytes} bytes`);
});

test("old delivered jobs make room, with their logs", async (agent) => {
  const oldest = await finish(agent, "echo old");
  await jobsDocument(projectStore(agent.world.project)).update(({ jobs }) => {
    jobs[0]!.delivered = true;
    for (let copy = 0; copy < 50; copy++) jobs.push({ ...jobs[0]!, id: `copy${copy}` });
  });
  await finish(agent, "true");
  assertEquals((await agent.belay(["bg", "list", "--json"])).json.jobs.length, 51);
  assertEquals(entriesOf(`${agent.world.project}/.belay/jobs`).filter(({ name }) => name.startsWith(oldest)), []);
});

test("a job is recorded again if the store is removed under it", async (agent) => {
  const id = await start(agent, UNTIL_GO);
  Deno.removeSync(`${agent.world.project}/.belay`, { recursive: true });
  agent.world.write({ go: "" });
  await eventually(async () => (await agent.prompt("And?")).context.includes(`Job ${id} succeeded`));
});

test("the guards judge a job's command", async (agent) => {
  const { code, text } = await agent.belay(["bg", "run", "--", "rm", "-r", ".belay"]);
  assertMatch(`${code} ${text}`, /^1 .*refused/);
  assertEquals((await agent.belay(["bg", "list"])).stdout, "No jobs.\n");
});

test("wrong calls name their cause", async (agent) => {
  const answer = async (...args: string[]) => {
    const { code, text } = await agent.belay(["bg", ...args]);
    return `${code} ${text}`;
  };
  assertMatch(await answer("run"), /^2 .*Name a command/);
  assertMatch(await answer("log", "../../x"), /^1 .*no job "\.\.\/\.\.\/x"/);
  assertMatch(await answer("wait", "x", "--timeout", "soon"), /^2 .*--timeout takes a number/);
  assertMatch((await agent.world.belay(["bg", "run", "--", "true"])).text, /--session/);
  agent.world.write({ ".belay/jobs/jobs.state": "{" });
  assertMatch(await answer("run", "--", "touch ran"), /^1 .*did not start.*jobs\.state is damaged/);
});
