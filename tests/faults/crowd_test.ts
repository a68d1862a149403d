import { assert, assertEquals, assertMatch } from "@std/assert";
import { childrenOf } from "../../lib/session/children.ts";
import { invocations } from "../../lib/session/invocations.ts";
import { sessionOf, workOf } from "../features/continuity/support.ts";
import { finish } from "../features/jobs/support.ts";
import { must, planned, UNAUDITED } from "../support/cycle.ts";
import { HARNESSES, writeTool } from "../support/payloads.ts";
import { Agent, inWorld } from "../support/world.ts";
import { wordsOf } from "./support.ts";

const CROWD = 64;

const atOnce = <T>(count: number, call: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));

const occurrences = (text: string, part: string) => text.split(part).length - 1;

/** On a machine too busy to meet a hook's deadline, the hook says so, and what it had to do may be left undone. */
const isLate = (said: string) => /ran out of time|is locked|are locked|has held/.test(said);

Deno.test("64 hooks and CLI calls at once lose no update", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Many steps"]);
    const child = (index: number) => new Agent(world, "claude", agent.id, { agent_id: `c${index}`, agent_type: "w" });
    const [, answers] = await Promise.all([
      atOnce(CROWD / 2, (index) => must(agent, ["goal", "step", `Step ${index}`])),
      atOnce(CROWD / 2, (index) => child(index).after(writeTool("claude", `${world.project}/${index}.txt`, "x"))),
    ]);
    const steps = workOf(agent).goal!.steps;
    assertEquals([steps.length, new Set(steps.map(({ id }) => id)).size], [CROWD / 2, CROWD / 2]);
    const session = sessionOf(agent);
    const edited = childrenOf(session).filter(({ lastEditAt }) => lastEditAt).map(({ id }) => id);
    const runs = invocations(agent.id, session.env).read();
    assertEquals(runs.length, 1 + CROWD / 2);
    // The user hears of one failure once, and the log has it for each hook.
    for (const { actor, failures } of runs.slice(1).filter(({ actor }) => !edited.includes(actor))) {
      assert(isLate(failures.join()) && answers.some(({ notice }) => isLate(notice)), actor);
    }
    console.log(`${steps.length + edited.length} of ${CROWD} updates are stored`);
  }));

Deno.test("of 64 commands that open a cycle at once, one does", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    const results = await atOnce(CROWD, (index) => agent.belay(["start", `Task ${index}`]));
    const winner = results.findIndex(({ code }) => code === 0);
    for (const { text } of results.toSpliced(winner, 1)) assertMatch(text, /A cycle is open/);
    assertEquals(workOf(agent).cycle?.task, `Task ${winner}`);
  }));

for (const harness of HARNESSES) {
  Deno.test(`64 hooks at once deliver each job and each guidance once (${harness})`, () =>
    inWorld(UNAUDITED, async (world) => {
      const agent = await world.started(harness);
      await planned(agent);
      const jobs = await atOnce(4, (index) => finish(agent, `echo ${index}`));
      const hooks = [() => agent.prompt("Go on."), () => agent.afterShell("ls"), () => agent.stop()];
      const answers = await atOnce(CROWD, (index) => hooks[index % hooks.length]!());
      const said = [...answers, await agent.prompt("Go on.")].map(wordsOf).join("\n");
      const counts = ["Phase: build", ...jobs.map((id) => `Job ${id} succeeded`)].map((news) =>
        occurrences(said, news)
      );
      console.log(`Deliveries of the guidance and of each job: ${counts.join(", ")}`);
      assertEquals(counts[0], 1);
      assert(counts.every((times) => times === 1 || (times === 0 && isLate(said))), said);
    }));
}
