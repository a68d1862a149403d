import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { must, PROJECT, refused } from "../../support/cycle.ts";
import { questionTool } from "../../support/payloads.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

testEachHarness("an interview needs its three topics and no open contradiction", PROJECT, async (agent) => {
  await must(agent, ["start", "Add storage", "--interview"]);
  const asked = questionTool(agent.harness, "Which database?", "SQLite only");
  await agent.hook("post-tool-use", asked);
  await agent.hook("post-tool-use", asked);
  assertEquals((await agent.belay(["interview", "--json"])).json.ledger, [
    { id: 1, kind: "question", text: "Which database?", answer: "SQLite only" },
  ]);
  assertMatch(await refused(agent, ["next"]), /"goal"[^]*"constraints"[^]*"success"/);
  await must(agent, ["interview", "tag", "1", "constraints"]);
  await must(agent, ["interview", "record", "What for?", "Keep notes", "--topic", "goal"]);
  await must(agent, ["interview", "assume", "Notes survive a restart", "--topic", "success"]);
  await must(agent, ["interview", "contradiction", "SQLite, but also no files"]);
  assertStringIncludes(await refused(agent, ["next"]), "Contradiction 4");
  await must(agent, ["interview", "settle", "4", "No idea"]);
  await must(agent, ["interview", "contradiction", "SQLite, but also no files"]);
  await refused(agent, ["next"]);
  await must(agent, ["interview", "settle", "4", "One file is fine"]);
  await must(agent, ["next"]);
  assertMatch(
    (await must(agent, ["plan"])).text,
    /## Goal\s+- Keep notes\s+## Constraints\s+- SQLite only[^]*One file is fine[^]*## Acceptance[^]*- \[ \] Notes survive/,
  );
});

Deno.test("the plan starts from the whole ledger, also what came before the cycle", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await must(agent, ["interview", "assume", "Keep notes", "--topic", "goal"]);
    await must(agent, ["start", "Add storage", "--interview"]);
    await must(agent, ["interview", "assume", "SQLite only", "--topic", "constraints"]);
    await must(agent, ["interview", "assume", "Notes survive", "--topic", "success"]);
    await must(agent, ["next"]);
    assertMatch((await must(agent, ["plan"])).text, /Keep notes[^]*SQLite only[^]*Notes survive/);
  }));
