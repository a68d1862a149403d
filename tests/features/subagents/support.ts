import { assertEquals } from "@std/assert";
import type { Agent } from "../../support/world.ts";

/** A project whose check passes once `cart.txt` says "fixed". */
export const PROJECT = {
  "cart.txt": "broken\n",
  "belay.toml": '[checks]\ntest = "grep -q fixed cart.txt"\nlint = "test -s cart.txt"\n',
};

/** Opens a goal, under which subagents owe evidence and may edit at once. */
export async function underGoal(agent: Agent): Promise<Agent> {
  const { code, text } = await agent.belay(["goal", "start", "Fix the cart"]);
  assertEquals(code, 0, text);
  return agent;
}

/** Gives the receipt's path, whether or not the run passed. */
export async function record(agent: Agent, ...words: string[]): Promise<string> {
  return (await agent.belay(["evidence", "record", "--json", ...words])).json.receipt;
}
