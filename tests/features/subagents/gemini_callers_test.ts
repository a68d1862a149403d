import { assertEquals, assertStringIncludes } from "@std/assert";
import { dirname } from "@std/path/posix";
import { childrenOf } from "../../../lib/session/children.ts";
import { Session } from "../../../lib/session/session.ts";
import { shellTool, spawnTool, type Tool, writeTool } from "../../support/payloads.ts";
import { writeFiles } from "../../support/scratch.ts";
import { type Agent, inWorld } from "../../support/world.ts";
import { PROJECT, underGoal } from "./support.ts";

const report = (response: string): Tool => ({ tool_name: "complete_task", tool_input: { result: { response } } });

const callRecord = ({ tool_name, tool_input }: Tool, status: string) => ({
  type: "gemini",
  toolCalls: [{ name: tool_name, args: tool_input, status }],
});

/** Starts a subagent, and plays it as Gemini does: each call goes into its own transcript before its hook runs. */
async function invoke(parent: Agent, prompt: string, type = "generalist") {
  const spawn = spawnTool("gemini", prompt, type);
  const tool_input = (await parent.before(spawn)).input ?? spawn.tool_input;
  const name = `${parent.id}/${crypto.randomUUID()}.jsonl`;
  const records: object[] = [{ kind: "subagent" }, { type: "user", content: [{ text: tool_input.prompt }] }];
  const add = (record: object) => {
    records.push(record);
    writeFiles(dirname(parent.transcript), { [name]: records.map((line) => `${JSON.stringify(line)}\n`).join("") });
  };
  return {
    async call(tool: Tool) {
      add(callRecord(tool, "scheduled"));
      const { refusal } = await parent.before(tool);
      if (!refusal) await parent.after(tool);
      add(callRecord(tool, refusal ? "error" : "success"));
      return refusal;
    },
    end: () => parent.after({ ...spawn, tool_input }),
  };
}

const test = (name: string, body: (agent: Agent) => unknown) =>
  Deno.test(name, () => inWorld(PROJECT, async (world) => body(await underGoal(await world.started("gemini")))));

test("of parallel Gemini subagents, only the one that edited is sent back", async (agent) => {
  const [writer, reader] = [await invoke(agent, "Fix the cart."), await invoke(agent, "Read the cart.")];
  await writer.call(writeTool("gemini", "cart.txt", "fixed"));
  assertEquals(await reader.call(report("Read it.")), "");
  await reader.end();
  assertEquals(Boolean(await writer.call(report("Fixed it."))), true);
});

test("Gemini subagents with the same prompt stay apart when the later one ends first", async (agent) => {
  const [first, second] = [await invoke(agent, "Help."), await invoke(agent, "Help.")];
  await first.call(shellTool("gemini", "echo fixed > cart.txt"));
  assertEquals(await second.call(report("Nothing to do.")), "");
  await second.end();
  assertEquals(Boolean(await first.call(report("Fixed it."))), true);
});

test("the parent's own call beside a Gemini subagent is not the subagent's", async (agent) => {
  await invoke(agent, "Read the cart.");
  const edit = shellTool("gemini", "echo fixed > cart.txt");
  agent.record(callRecord(edit, "scheduled"));
  await agent.before(edit);
  const children = childrenOf(Session.open(agent.id, new Map(Object.entries(agent.world.env)))!);
  assertEquals(children.map((child) => child.lastEditAt), [undefined]);
});

test("a Gemini subagent that edits and ends without a report is unresolved", async (agent) => {
  const worker = await invoke(agent, "Fix the cart.");
  await worker.call(writeTool("gemini", "cart.txt", "nearly"));
  assertStringIncludes((await worker.end()).context, "released without evidence");
  assertStringIncludes((await agent.belay(["evidence", "list"])).stdout, "Unresolved: subagent");
});
