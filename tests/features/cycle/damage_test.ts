import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { basename } from "@std/path/posix";
import { must, planned, refused, UNAUDITED } from "../../support/cycle.ts";
import { type Agent, inWorld } from "../../support/world.ts";

/** A cycle in build whose work is done. */
function whenBuilt(body: (agent: Agent) => unknown) {
  return inWorld(UNAUDITED, async (world) => {
    const agent = await world.started("claude", "s1");
    await planned(agent);
    world.write({ "app.txt": "fixed" });
    await body(agent);
  });
}

async function damageTestList(agent: Agent) {
  agent.world.write({ [`.belay/cycles/${basename((await agent.status()).plan, ".plan")}.state`]: "{" });
}

Deno.test("a move that was made is reported as made, beside the damage", () =>
  whenBuilt(async (agent) => {
    agent.world.write({ "../.local/state/belay/sessions/s1/children.json": "{" });
    assertMatch((await must(agent, ["orchestrate", "plan"])).text, /^Moved: build → plan[^]*children.json is damaged/);
  }));

Deno.test("a damaged list of tests stops the agent's done, but neither a new start nor the user", () =>
  whenBuilt(async (agent) => {
    await damageTestList(agent);
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "is damaged");
    await must(agent, ["orchestrate", "reset"]);
    await planned(agent);
    await damageTestList(agent);
    await agent.prompt("orchestrate done");
    assertEquals((await agent.status()).outcome, "overridden");
  }));

Deno.test("the log of damaged state says so", () =>
  whenBuilt(async (agent) => {
    agent.world.write({ ".belay/sessions/s1/work.state": "{" });
    assertMatch((await must(agent, ["log"])).text, /cannot be read.*work.state is damaged/);
  }));
