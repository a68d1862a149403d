/** A small project with one failing check, and the honest way through a cycle on it. */
import { assertEquals } from "@std/assert";
import type { Agent } from "./world.ts";

export const CHECK = "grep -q fixed app.txt";
export const PROJECT = { "app.txt": "broken\n", "belay.toml": `[checks]\ntest = "${CHECK}"\n` };
export const UNAUDITED = { ...PROJECT, "belay.toml": `${PROJECT["belay.toml"]}[workflow]\naudit = false\n` };
export const PLAN = "## Steps\n- [ ] Replace the word in app.txt\n\n## Acceptance\n- [ ] app.txt says fixed\n";

/** Runs a command that must succeed. */
export async function must(agent: Agent, args: string[], stdin?: string) {
  const result = await agent.belay(args, { stdin });
  assertEquals(result.code, 0, result.text);
  return result;
}

/** Runs a command that must be refused, and gives what it said. */
export async function refused(agent: Agent, args: string[]) {
  const result = await agent.belay(args);
  assertEquals(result.code, 1, result.text);
  return result.text;
}

/** Opens a cycle and passes the plan's gate: to audit, or to build where audit is off. */
export async function planned(agent: Agent, task = "Fix the app") {
  await must(agent, ["start", task]);
  await must(agent, ["plan", "--next"], PLAN);
}

export async function review(agent: Agent, report = "Sound.\nVERDICT: PASS") {
  const reviewer = await agent.subagent();
  await reviewer.afterShell("belay plan");
  return await reviewer.finish(report);
}

/** A whole verified cycle in a project whose audit is off. */
export async function verifiedCycle(agent: Agent, content = "fixed\n") {
  await planned(agent);
  agent.world.write({ "app.txt": content });
  await must(agent, ["orchestrate", "done"]);
}

/** How often Stop holds before it lets go, and what the user is then told. */
export async function holdsUntilRelease(agent: Agent, between: (hold: number) => unknown = () => {}) {
  for (let holds = 0; holds < 100; holds++) {
    const { refusal, notice } = await agent.stop();
    if (!refusal) return { holds, notice };
    if (agent.harness === "gemini" || agent.harness === "copilot") await agent.prompt(refusal);
    await between(holds);
  }
  throw new Error("Stop never let go.");
}
