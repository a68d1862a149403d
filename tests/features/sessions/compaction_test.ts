import { assertEquals, assertStringIncludes } from "@std/assert";
import { must, PROJECT } from "../../support/cycle.ts";
import { inWorld } from "../../support/world.ts";

const ORDERS = {
  claude: ["pre-compact", "session-start", "post-compact"],
  codex: ["pre-compact", "post-compact", "session-start"],
  gemini: [],
} as const;

for (const harness of ["claude", "codex", "gemini"] as const) {
  Deno.test(`guidance and the reminder come once after each compaction (${harness})`, () =>
    inWorld(PROJECT, async (world) => {
      const agent = await world.started(harness);
      await must(agent, ["start", "Fix the app"]);
      await agent.afterShell("belay start");
      for (const round of [1, 2]) {
        const heard = [];
        for (const hook of ORDERS[harness]) {
          const answer = await agent.hook(hook, { source: "compact", trigger: "auto" });
          if (hook !== "session-start") assertEquals(answer.json, undefined);
          heard.push(answer.context);
        }
        if (harness === "gemini") agent.record({ content: "<state_snapshot>" }, { $patch: { removeIds: [round] } });
        heard.push((await agent.afterShell("ls")).context, (await agent.prompt("go on")).context);
        heard.push((await agent.prompt("and on")).context);
        assertEquals(heard.join().match(/Phase: plan/g)?.length, 1);
        assertEquals(heard.join().match(/stack of small branches/g)?.length, 1);
      }
    }));
}

Deno.test("children neither set nor consume the reminder, and a reset clears it", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started("codex");
    const child = await agent.subagent();
    await child.hook("post-compact");
    assertEquals((await agent.prompt("one")).context, "");
    await agent.hook("post-compact");
    assertEquals((await child.prompt("two")).context, "");
    assertStringIncludes((await agent.prompt("three")).context, "compacted");
    await agent.hook("post-compact");
    await must(agent, ["reset", "--state"]);
    assertEquals((await agent.prompt("four")).context, "");
  }));
