/** The commands are only text: none is ever run. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { canAsk, readAnswer, shellTool } from "../support/payloads.ts";
import { REPOSITORY } from "../support/scratch.ts";
import { testEachHarness } from "../support/world.ts";

/** The hook runs from source, so it needs this Deno's own cache of packages. */
const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
const DENO_DIR = JSON.parse(new TextDecoder().decode(info.stdout)).denoDir;

async function crashOn(agent, command) {
  const script = `${import.meta.dirname}/crashing_hook.ts`;
  const args = ["run", "-A", "-c", `${REPOSITORY}/deno.json`, script, "--harness", agent.harness];
  const stdin = JSON.stringify(agent.payload("pre-tool-use", shellTool(agent.harness, command)));
  const { stdout } = await agent.world.run(Deno.execPath(), args, { stdin, env: { DENO_DIR } });
  return readAnswer(stdout);
}

testEachHarness("a hook that crashes before its handlers holds only what may destroy", {}, async (agent) => {
  const held = await crashOn(agent, "rm -rf src");
  const reason = canAsk(agent.harness) ? held.ask + held.context : held.refusal;
  assertStringIncludes(reason, "halt-and-report: unjudged");
  assertStringIncludes(reason, "boom");

  const harmless = await crashOn(agent, "ls");
  assertEquals([harmless.refusal, harmless.ask], ["", ""]);
  assertStringIncludes(harmless.notice, "boom");

  assertEquals((await agent.world.belay(["off"])).code, 0);
  const whileOff = await crashOn(agent, "rm -rf src");
  assertEquals([whileOff.refusal, whileOff.ask], ["", ""]);
});
