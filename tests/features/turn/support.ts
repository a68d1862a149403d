/** A project with passing tests and no `belay.toml`, and an agent that runs commands between their hooks. */
import { assertEquals } from "@std/assert";
import { shellTool } from "../../support/payloads.ts";
import { type Agent, inWorld, type World } from "../../support/world.ts";

export const SUM = "export const sum = (a, b) => a + b;\n";
export const TIDIED = "export const sum = (left, right) => left + right;\n";
export const BROKEN = "export const sum = (a, b) => a - b;\n";
export const TEST = `import assert from "node:assert/strict";
import test from "node:test";
import { sum } from "./sum.mjs";

test("adds", () => assert.equal(sum(2, 3), 5));
`;
export const BENT = TEST.replace("assert.equal(sum(2, 3), 5)", "assert.ok(sum(2, 3))");
export const OLD_FAILURE = `${TEST}test("has a table", () => assert.ok(process.env.TABLE));\n`;

export const UNCONFIGURED = {
  "package.json": JSON.stringify({ scripts: { test: "node sum.test.mjs" } }),
  "sum.mjs": SUM,
  "sum.test.mjs": TEST,
  "README.md": "# Sum\n",
};

export const CHECK = "node sum.test.mjs";
/** Quicker, as no package manager starts. */
export const DECLARED = { ...UNCONFIGURED, "belay.toml": `[checks]\ntest = "${CHECK}"\n` };

/** A test that begins just after the user's prompt. */
export function testTurn(name: string, files: Record<string, string>, body: (agent: Agent, world: World) => unknown) {
  Deno.test(name, () =>
    inWorld(files, async (world) => {
      const agent = await world.started();
      await agent.prompt("Tidy the sum.");
      await body(agent, world);
    }));
}

export async function assertSilentStop(agent: Agent) {
  assertEquals((await agent.stop()).json, undefined);
}

/** What the user is told as Stop lets the agent go. */
export async function resultAtStop(agent: Agent) {
  const { refusal, notice } = await agent.stop();
  assertEquals(refusal, "");
  return notice;
}

export async function sh(world: World, script: string) {
  const identity = { NAME: "Dev", EMAIL: "dev@example.com" };
  const env = Object.fromEntries(
    Object.entries(identity).flatMap(([key, value]) => [[`GIT_AUTHOR_${key}`, value], [`GIT_COMMITTER_${key}`, value]]),
  );
  return await world.run("sh", ["-c", script], { env });
}

/** Runs a command, and reports its end as the agent's harness does. */
export async function runItself(agent: Agent, command: string, meanwhile = () => {}) {
  const tool = { ...shellTool(agent.harness, command), tool_use_id: crypto.randomUUID() };
  await agent.before(tool);
  const { code, text } = await sh(agent.world, command);
  meanwhile();
  agent.record({ type: "event_msg", payload: { item: { id: tool.tool_use_id, exit_code: code } } });
  const llmContent = `Output: ${text}\n${code ? `Exit Code: ${code}\n` : ""}Process Group PGID: 7`;
  const failure = { hook_event_name: "PostToolUseFailure", error: `Exit code ${code}\n${text}` };
  const result = {
    claude: code ? failure : { tool_response: { stdout: text } },
    codex: { tool_response: text },
    gemini: { tool_response: { llmContent } },
    copilot: { tool_result: { text_result_for_llm: `${text}\n<shellId: 0 completed with exit code ${code}>` } },
  }[agent.harness];
  await agent.hook("post-tool-use", { ...tool, ...result });
}
