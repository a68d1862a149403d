import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { basename } from "@std/path/posix";
import { type Agent, inWorld, testEachHarness } from "../../support/world.ts";
import { PROJECT, record, underGoal } from "./support.ts";

const test = (name: string, body: (agent: Agent) => unknown, files: Record<string, string> = PROJECT) =>
  Deno.test(name, () => inWorld(files, async (world) => body(await underGoal(await world.started()))));

async function release(agent: Agent) {
  const worker = await agent.subagent();
  await worker.edit("cart.txt", "nearly\n");
  for (let time = 0; time < 3; time++) assertStringIncludes((await worker.finish("Done.")).refusal, "evidence record");
  return Object.assign(worker, { last: await worker.finish("Done.") });
}

const unresolved = async (agent: Agent) =>
  (await agent.belay(["evidence", "list", "--json"])).json.unresolved.length as number;

testEachHarness("a subagent that edits is told of evidence, and passes with it", PROJECT, async (agent) => {
  const worker = await (await underGoal(agent)).subagent();
  assertStringIncludes(worker.briefing, "belay evidence record");
  await worker.edit("cart.txt", "fixed\n");
  assertStringIncludes((await worker.finish("Done.")).refusal, "names no receipt");
  assertEquals((await worker.finish(`Done; see **\`${await record(worker, "test")}\`**.`)).refusal, "");
  assertEquals(await unresolved(agent), 0);
});

testEachHarness(
  "the fourth stop releases a subagent, unresolved until a receipt settles it",
  PROJECT,
  async (agent) => {
    const { last } = await release(await underGoal(agent));
    assertEquals(last.refusal, "");
    assertStringIncludes(last.notice, "unverified");
    assertStringIncludes(last.parent!.context, "released without evidence");
    const resolve = (receipt: string) => agent.belay(["evidence", "resolve", "--receipt", receipt]);
    assertEquals((await resolve(await record(agent))).code, 1);
    assertEquals((await resolve("belay.toml")).code, 1);
    assertStringIncludes((await agent.belay(["goal", "done"])).text, "evidence");
    agent.world.write({ "cart.txt": "fixed\n" });
    const { stdout } = await agent.belay(["evidence", "record"]);
    assertEquals((await resolve(/evidence resolve --receipt ([^\s`]+)/.exec(stdout)![1]!)).code, 0);
    assertEquals(await unresolved(agent), 0);
  },
);

testEachHarness("a worker is gated without an edit; a reader and a reviewer are not", PROJECT, async (agent) => {
  await underGoal(agent);
  for (const type of ["general-purpose", "belay-reviewer"]) {
    const reader = await agent.subagent(type);
    await reader.beforeShell("cat cart.txt > /dev/null");
    assertEquals((await reader.finish("It is broken.")).refusal, "");
  }
  const older = await record(agent, "lint");
  assertStringIncludes((await (await agent.subagent("worker")).finish(older)).refusal, "older than the subagent");
});

Deno.test("with no cycle or goal, no subagent is briefed or gated", () =>
  inWorld(PROJECT, async (world) => {
    const worker = await (await world.started()).subagent("worker");
    await worker.edit("cart.txt", "nearly\n");
    assertEquals([worker.briefing, (await worker.finish("Done.")).json], ["", undefined]);
  }));

test("made-up, failed, copied and stale receipts do not pass", async (agent) => {
  const attempt = async (report: (worker: Agent) => Promise<string> | string) => {
    const worker = await agent.subagent("belay-reviewer");
    await worker.edit("cart.txt", "fixed\n");
    return (await worker.finish(await report(worker))).refusal;
  };
  assertMatch(await attempt(() => "See .belay/receipts/passed.json"), /is no receipt/);
  assertMatch(
    await attempt((worker) => (worker.world.write({ "cart.txt": "no" }), record(worker))),
    /cart.txt" failed/,
  );
  const copied = await attempt(async (worker) => {
    const receipt = await record(worker);
    Deno.copyFileSync(receipt, `${agent.world.folder}/${basename(receipt)}`);
    return `${agent.world.folder}/${basename(receipt)}`;
  });
  assertMatch(copied, /is no receipt/);
  const stale = await attempt(async (worker) => {
    const receipt = await record(worker);
    await worker.beforeShell("sed -i s/fixed/broken/ cart.txt");
    return receipt;
  });
  assertMatch(stale, /older than the subagent's last edit/);
});

test("an edit that follows the record in one command makes the receipt stale", async (agent) => {
  const worker = await agent.subagent();
  await worker.beforeShell("belay evidence record lint && echo x > cart.txt");
  const receipt = await record(worker, "lint");
  const sameTick = Deno.statSync(receipt).mtime;
  Deno.utimeSync(`${agent.world.project}/cart.txt`, sameTick, sameTick);
  assertMatch((await worker.finish(receipt)).refusal, /older than the subagent's last edit/);
});

test("`true` is no evidence where the project has checks, even once belay.toml says so", async (agent) => {
  const worker = await agent.subagent();
  await worker.edit("cart.txt", "nearly\n");
  const own = await worker.belay(["evidence", "record", "--", "true"]);
  assertMatch(`${own.code} ${own.text}`, /^1 .*has checks/);
  agent.world.write({ "belay.toml": '[checks]\ntest = "true"\n' });
  assertMatch((await worker.finish(await record(worker))).refusal, /grep -q fixed cart.txt" failed/);
  assertMatch((await worker.belay(["evidence", "record", "tset"])).text, /no check "tset"/);
});

test("without checks a subagent chooses the command, and the parent sees it", async (agent) => {
  const worker = await agent.subagent();
  assertStringIncludes(worker.briefing, "evidence record -- <");
  await worker.edit("notes.txt", "x\n");
  assertEquals((await worker.belay(["evidence", "record"])).code, 2);
  const { refusal, parent } = await worker.finish(await record(worker, "--", "test", "-s", "notes.txt"));
  assertEquals(refusal, "");
  assertStringIncludes(parent!.context, '"test -s notes.txt"');
}, {});

test("a resumed subagent owes evidence for its new edits only", async (agent) => {
  const worker = await release(agent);
  await agent.belay(["evidence", "resolve", "--receipt", await record(agent, "lint")]);
  assertNotMatch((await worker.finish("Bye.")).parent!.context, /released/);
  assertEquals(await unresolved(agent), 0);
  await worker.edit("cart.txt", "worse\n");
  await worker.finish("Done again.");
  assertEquals(await unresolved(agent), 1);
});

test("stops at once send a subagent back three times in all", async (agent) => {
  const worker = await agent.subagent("worker");
  const answers = await Promise.all(Array.from({ length: 8 }, () => worker.finish("Done.")));
  assertEquals(answers.filter(({ refusal }) => refusal).length, 3);
});

test("damaging the workflow's state lifts no gate", async (agent) => {
  await agent.prompt("Go on.");
  const worker = await agent.subagent("worker");
  agent.world.write({ [`.belay/sessions/${agent.id}/work.state`]: "{" });
  assertStringIncludes((await worker.finish("Done.")).refusal, "evidence");
});
