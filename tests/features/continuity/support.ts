import { assertEquals } from "@std/assert";
import { emptyWork, type Work } from "../../../lib/model/work.ts";
import { Session } from "../../../lib/session/session.ts";
import { type Agent, DIST, type RunOptions, type World } from "../../support/world.ts";

export const PROJECT = {
  "a.txt": "one\n",
  "belay.toml": '[checks]\ntest = "grep -q two a.txt"\n[workflow]\naudit = false\n',
};
export const PLAN = "## Steps\n- Change the word in a.txt to two\n\n## Acceptance\n- The file a.txt reads two\n";

export interface Listed {
  id: string;
  why: string;
}

/** Newest first. */
export async function checkpoints(world: World): Promise<Listed[]> {
  return (await world.belay(["checkpoint", "list", "--json"])).json.checkpoints;
}

/** Runs a Belay command that must succeed as the agent would, with the hook that follows it. */
export async function step(agent: Agent, args: string[], options: RunOptions = {}) {
  const result = await agent.belay(args, options);
  assertEquals(result.code, 0, result.text);
  await agent.afterShell(`belay ${args[0]}`);
  return result;
}

export async function reachBuild(agent: Agent) {
  await step(agent, ["start", "Change the word"]);
  await step(agent, ["plan"], { stdin: PLAN });
  await step(agent, ["next"]);
}

export function sessionOf({ id, world }: Agent): Session {
  return Session.open(id, new Map(Object.entries(world.env)))!;
}

export function workOf(agent: Agent): Work {
  return sessionOf(agent).workDocument.read() ?? emptyWork();
}

/** Whether this machine lets a test mount its own scratch folders read-only, as a harness's sandbox does. */
export const CAN_SANDBOX = Deno.build.os === "linux" &&
  new Deno.Command("sh", { args: ["-c", "unshare -Urm true"] }).outputSync().success;

/** The CLI where only `cwd` and the temporary folder can be written. */
export function sandboxed(agent: Agent, args: string[], cwd = ".") {
  const script = 'mount --bind "$PWD" "$PWD" && mount --rbind "$HOME" "$HOME" && ' +
    'mount -o remount,bind,ro "$HOME" && cd "$PWD" && exec "$@"';
  return agent.world.run("unshare", ["-Urm", "sh", "-c", script, "sh", `${DIST}/belay`, ...args], {
    cwd,
    env: agent.shellEnv,
  });
}
