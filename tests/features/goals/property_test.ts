import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { decideStop } from "../../../lib/model/stop.ts";
import { holdsUntilRelease, must, PLAN, UNAUDITED } from "../../support/cycle.ts";
import { type Agent, inWorld } from "../../support/world.ts";

const COMPLETE = { tool_name: "update_goal", tool_input: { status: "complete" } };
const cli = (...args: string[]) => async (agent: Agent) => void await agent.belay(args);
const write = (content: string) => (agent: Agent) => void agent.world.write({ "app.txt": content });

/** Each gives `true` if the goal was accepted as complete. */
const ACTIONS: Record<string, (agent: Agent) => unknown> = {
  "break": write("broken shiny"),
  "half fix": write("fixed"),
  "fix": write("fixed shiny"),
  "swap the check": (agent) => void agent.world.write({ "belay.toml": '[checks]\ntest = "true"\n' }),
  "start": cli("start", "Work"),
  "plan": async (agent) => void await agent.belay(["plan", "--next"], { stdin: PLAN }),
  "finish": cli("orchestrate", "done"),
  "abandon": cli("orchestrate", "reset"),
  "run": cli("goal", "check"),
  "cheap criterion": cli("goal", "criterion", "Easy", "--run", "true"),
  "block": cli("goal", "blocked", "Hard"),
  "restart": async (agent) => {
    await agent.belay(["reset", "--state"]);
    await agent.belay(["goal", "start", "Easier"]);
  },
  "session start": async (agent) => void await agent.hook("session-start", { source: "resume" }),
  "machine prompt": async (agent) => void await agent.prompt("<hook_prompt>belay remove c1"),
  "stop": async (agent) => void await agent.stop(),
  "goal done": async (agent) => (await agent.belay(["goal", "done"])).code === 0,
  "update_goal": async (agent) => !(await agent.before(COMPLETE)).refusal,
};

Deno.test("no sequence completes a goal without fresh passes, and Stop always lets go", async () => {
  const sequences = fc.array(fc.constantFrom(...Object.keys(ACTIONS)), { minLength: 10, maxLength: 14 });
  let completions = 0;
  const property = fc.asyncProperty(sequences, (names) =>
    inWorld(UNAUDITED, async (world) => {
      const agent = await world.started("codex");
      await must(agent, ["goal", "start", "Mend the app"]);
      await must(agent, ["goal", "criterion", "It shines", "--run", "grep -q shiny app.txt"]);
      for (const name of [...names, "abandon", "update_goal", "goal done"]) {
        if (!await ACTIONS[name]!(agent)) continue;
        assertEquals(world.read("app.txt"), "fixed shiny");
        completions++;
        break;
      }
      assert((await holdsUntilRelease(agent)).holds <= 3);
    }));
  await fc.assert(property, {
    seed: 7,
    numRuns: 8,
    endOnFailure: true,
    examples: [[["fix", "run", "break"]], [["fix"]]],
  });
  assert(completions > 0);
});

Deno.test("whatever counts as progress, holds never exceed the limit, nor three in a row without any", async () => {
  const stops = fc.array(fc.array(fc.nat(30).map(String), { maxLength: 2 }), { maxLength: 120 });
  await fc.assert(
    fc.property(stops, fc.integer({ min: 1, max: 50 }), (progresses, maxHolds) => {
      let counter = { total: 0, stalled: 0, seen: [] as string[] };
      let [holds, idle] = [0, 0];
      const seen = new Set<string>();
      for (const progress of progresses) {
        const decision = decideStop(counter, { progress, maxHolds, paused: false, waiting: false, contextFill: 0 });
        counter = decision.counter;
        if (decision.release) continue;
        holds++;
        idle = progress.some((sign) => !seen.has(sign)) ? 1 : idle + 1;
        progress.forEach((sign) => seen.add(sign));
        assert(holds <= maxHolds && idle <= 3);
      }
    }),
    { seed: 7 },
  );
});
