import { assert, assertEquals } from "@std/assert";
import { sleep } from "../../../lib/base/deadline.ts";
import { readText } from "../../../lib/base/files.ts";
import type { Agent } from "../../support/world.ts";

/** Runs until the test writes the file `go`, or removes the project. */
export const UNTIL_GO = "while [ -d .git ] && [ ! -e go ]; do sleep 0.05; done";

export async function start(agent: Agent, ...command: string[]): Promise<string> {
  const result = await agent.belay(["bg", "run", "--json", "--", ...command]);
  assertEquals(result.code, 0, result.text);
  return result.json.id;
}

/** Runs a job to its end, unseen by the agent. */
export async function finish(agent: Agent, command: string): Promise<string> {
  return (await agent.belay(["bg", "run", "--foreground", "--json", "--", command])).json.id;
}

export async function eventually(isSo: () => boolean | Promise<boolean>) {
  for (let tries = 0; !await isSo(); tries++) {
    assert(tries < 1200, `Never came true: ${isSo}`);
    await sleep(50);
  }
}

/** The pid that a job's command writes to a file of the project. */
export async function pidIn(agent: Agent, name: string): Promise<number> {
  const read = () => Number(readText(`${agent.world.project}/${name}`));
  await eventually(() => read() > 0);
  return read();
}

/** A zombie counts as ended: a container's first process may never reap it. */
export function hasEnded(pid: number): boolean {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).outputSync();
  return /^\s*(?:Z|$)/.test(new TextDecoder().decode(stdout));
}
