/** Every hook of every harness, a judge of their answers, and ways to run the executables under a fault. */
import { assert, assertEquals } from "@std/assert";
import { HARNESSES, type HarnessName, nativeEvent, readAnswer, shellTool, toolResponse } from "../support/payloads.ts";
import { type Agent, DIST, inWorld, type RunOptions, type World } from "../support/world.ts";

/** Payload text that a guard refuses without any state. It never runs. */
export const FORBIDDEN = "rm -rf /";

/** A fitting payload's own fields for each hook that the harness has, in the order of a session. */
export function hooksOf(harness: HarnessName, text = "ls"): [string, Record<string, unknown>][] {
  const tool = shellTool(harness, text);
  const child = { agent_id: "child-1", agent_type: "worker" };
  return Object.entries({
    "session-start": { source: "startup" },
    "user-prompt-submit": { prompt: text },
    "pre-tool-use": { ...tool },
    "post-tool-use": { ...tool, tool_response: toolResponse(harness, text) },
    ...(harness !== "gemini" && {
      "subagent-start": child,
      "subagent-stop": { ...child, last_assistant_message: text },
    }),
    "stop": { stop_hook_active: false, last_assistant_message: text },
    "pre-compact": { trigger: "manual" },
    ...(["claude", "codex"].includes(harness) && { "post-compact": { trigger: "manual" } }),
    "session-end": { reason: "other" },
  });
}

const TAKES_CONTEXT = ["session-start", "user-prompt-submit", "pre-tool-use", "post-tool-use", "subagent-start"];

/** The fields that a harness accepts from a hook. Codex discards a whole answer over any other. */
function acceptedFields(harness: HarnessName, hook: string): string[] {
  if (harness === "claude" && hook === "stop") return ["systemMessage", "hookEventName", "additionalContext"];
  const refuses = hook.endsWith("stop") || (harness === "gemini" && hook === "pre-tool-use");
  const deciding = harness === "gemini" ? ["tool_input"] : ["permissionDecision", "permissionDecisionReason"];
  return [
    ...(harness === "copilot" ? [] : ["systemMessage"]),
    ...(refuses ? ["decision", "reason"] : []),
    ...(TAKES_CONTEXT.includes(hook) ? ["hookEventName", "additionalContext"] : []),
    ...(hook === "pre-tool-use" ? deciding : []),
  ];
}

/** Checks that a hook's process gave what its harness takes for an answer, and gives that in neutral terms. */
export function validAnswer(
  harness: HarnessName,
  hook: string,
  { code, stdout, stderr }: { code: number; stdout: string; stderr: string },
) {
  const where = `${harness} ${hook}: ${stdout.slice(0, 300)}`;
  assertEquals([code, stderr], [0, ""], `${where} exited with ${code}: ${stderr}`);
  const answer = readAnswer(stdout);
  const { hookSpecificOutput: specific, ...top } = answer.json ?? {};
  const stray = Object.keys({ ...top, ...specific }).filter((key) => !acceptedFields(harness, hook).includes(key));
  assertEquals(stray, [], where);
  if (specific && harness !== "gemini") assertEquals(specific.hookEventName, nativeEvent(harness, hook), where);
  assert(stdout.length < 20_000, `${where} is ${stdout.length} characters long`);
  return answer;
}

/** Sends a hook any bytes at all, and gives its valid answer. */
export async function send({ world, harness }: Agent, hook: string, stdin: RunOptions["stdin"]) {
  return validAnswer(harness, hook, await world.run(`${DIST}/belay-${hook}`, ["--harness", harness], { stdin }));
}

/** Runs a session's every hook, and gives all that they said. */
export async function runEveryHook(agent: Agent): Promise<string> {
  const said = [];
  for (const [hook, fields] of hooksOf(agent.harness)) {
    said.push(wordsOf(await send(agent, hook, JSON.stringify(agent.payload(hook, fields)))));
  }
  return said.join("\n");
}

export function wordsOf({ refusal, ask, context, notice }: ReturnType<typeof readAnswer>): string {
  return [refusal, ask, context, notice].filter(Boolean).join("\n");
}

/** One world for each harness, side by side, as most of a fault's time is spent waiting. */
export async function onEachHarness(files: Record<string, string>, body: (agent: Agent) => unknown) {
  const runs = HARNESSES.map((harness) => inWorld(files, async (world) => body(await world.started(harness))));
  for (const run of await Promise.allSettled(runs)) if (run.status === "rejected") throw run.reason;
}

/** Until the returned function is called, every program of the world starts after these shell commands. */
export function startAfter(world: World, script: string, launcher: string[] = []) {
  const spawn = world.spawn;
  const [first = "", ...rest] = [...launcher, "/bin/sh", "-c", `${script} && exec "$@"`, "sh"];
  world.spawn = (program, args, options) => spawn.call(world, first, [...rest, program, ...args], options);
  return () => void (world.spawn = spawn);
}

export function succeeds(command: string): boolean {
  return new Deno.Command("sh", { args: ["-c", command] }).outputSync().success;
}

/** A test that is skipped, and says why, where the machine lacks what it needs. */
export function testUnless(lacking: string | false | undefined, name: string, fn: () => Promise<void>) {
  Deno.test({ name: lacking ? `${name} (needs ${lacking})` : name, ignore: Boolean(lacking), fn });
}

export const homeStoreOf = (world: World) => `${world.home}/.local/state/belay`;
