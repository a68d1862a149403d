import { assert, assertStringIncludes } from "@std/assert";
import { withLock } from "../../../lib/lock.ts";
import { folderKey } from "../../../lib/state/keys.ts";
import { must, planned, UNAUDITED } from "../../support/cycle.ts";
import { type Agent, inWorld } from "../../support/world.ts";

const hookCache = ({ world }: Agent) => `${world.home}/.local/state/belay/source/${folderKey(world.project)}`;

/** A Stop that cannot finish reading the source, as in a very large tree. */
function lateStop(agent: Agent) {
  Deno.mkdirSync(hookCache(agent), { recursive: true });
  return withLock(`${hookCache(agent)}/lock`, () => agent.stop());
}

function test(name: string, body: (agent: Agent) => unknown) {
  Deno.test(name, () => inWorld(UNAUDITED, async (world) => body(await world.started())));
}

test("a Stop that cannot read the source in time holds an open cycle", async (agent) => {
  await planned(agent);
  assertStringIncludes((await lateStop(agent)).refusal, "could not read the source in time");
});

test("a Stop that cannot read the source in time holds an active goal", async (agent) => {
  await must(agent, ["goal", "start", "Fix the app"]);
  assertStringIncludes((await lateStop(agent)).refusal, "is not complete");
});

test("a late Stop asks once for the checks, and then tells the user that it could not tell", async (agent) => {
  await agent.edit("app.txt", "fixed\n");
  assertStringIncludes((await lateStop(agent)).refusal, "belay check");
  assertStringIncludes((await lateStop(agent)).notice, "not checked");
});

test("Stop hashes no file again that the CLI has hashed", async (agent) => {
  const { world } = agent;
  // Git reads a file again if it is as new as the index.
  for (const name of Object.keys(UNAUDITED)) Deno.utimeSync(`${world.project}/${name}`, 1000, 1000);
  await planned(agent);
  assert((await agent.stop()).refusal);
  const cliIndex = Deno.statSync(`${world.project}/.belay/source/${folderKey(world.project)}/index`);
  const hookIndex = Deno.statSync(`${hookCache(agent)}/index`);
  const apart = Math.abs(hookIndex.mtime!.getTime() - cliIndex.mtime!.getTime());
  assert(apart <= 1, "The hook wrote an index of its own.");
});
