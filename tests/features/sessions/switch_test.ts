import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { shellTool } from "../../support/payloads.ts";
import { type Agent, inWorld, testEachHarness } from "../../support/world.ts";

const isGuarded = async (agent: Agent) => (await agent.beforeShell("rm -rf .git")).refusal !== "";

testEachHarness("the user switches one session off and on in chat", {}, async (agent) => {
  const other = await agent.world.started(agent.harness);
  assertStringIncludes((await agent.prompt("belay off")).notice, "off for this session");
  assertEquals([await isGuarded(agent), await isGuarded(other)], [false, true]);
  await agent.prompt("belay on");
  assert(await isGuarded(agent));
});

Deno.test("a plain terminal switches the repository, and the environment one harness", () =>
  inWorld({}, async (world) => {
    await world.belay(["off"]);
    const agent = world.agent();
    assertStringIncludes((await agent.hook("session-start")).notice, "off here");
    assertEquals(await isGuarded(agent), false);
    await world.belay(["on"]);
    assert(await isGuarded(agent));
    const answer = await agent.hook("pre-tool-use", shellTool("claude", "rm -rf .git"), { env: { BELAY_OFF: "1" } });
    assertEquals(answer.json, undefined);
  }));

Deno.test("on Gemini, Belay's commands are told their session, and others are left alone", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("gemini", "s1");
    const rewritten = async (command: string) => (await agent.beforeShell(command)).input?.command;
    assertEquals(await rewritten("~/.local/bin/belay bg run -- ls"), "~/.local/bin/belay bg --session=s1 run -- ls");
    assertEquals(await rewritten("cd src && belay next"), "export BELAY_SESSION=s1; cd src && belay next");
    assertEquals(await rewritten("cat belay.toml"), undefined);
  }));
