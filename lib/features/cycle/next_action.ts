/** What the agent should really do next, which is often not a command. */
import { isPlanning } from "../../model/cycle.ts";
import { type CycleFacts, gateWants, reviewWants } from "../../model/gates.ts";
import { isEmptyGoal } from "../../model/goal.ts";
import { nextStep } from "../../model/moves.ts";
import { after, type Hint, type NextAction, nextForChange, runNext } from "../../model/next_action.ts";
import type { Work } from "../../model/work.ts";

export function nextWhenIdle(work: Work, hint: Hint): NextAction {
  if (work.goal?.status === "blocked") return runNext(hint("goal resume"));
  if (work.goal?.status !== "active") return runNext(hint('start "<task>"'));
  if (isEmptyGoal(work.goal)) return runNext(hint('goal step "<what>"'));
  return runNext(hint(nextStep(work) ? "start" : "goal done"));
}

export function nextInCycle(facts: CycleFacts, hint: Hint): NextAction {
  if (isPlanning(facts.cycle.phase)) return nextInPlanning(facts, hint);
  if (reviewWants(facts).length) return run(hint("orchestrate audit"));
  return nextInBuilding(facts, hint);
}

function nextInPlanning(facts: CycleFacts, hint: Hint): NextAction {
  const { phase } = facts.cycle;
  const next = hint("next");
  if (!gateWants(phase, facts).length) return run(next);
  if (phase === "interview") return after(`settle what \`${hint("interview")}\` lists as open`, next);
  if (gateWants("plan", facts).length) {
    const command = hint("plan --next");
    return { command, text: `write the plan, and pass it on stdin to \`${command}\`.` };
  }
  return after(facts.review === "failed" ? "revise the plan and start a new reviewer" : "start the reviewer", next);
}

function nextInBuilding(facts: CycleFacts, hint: Hint): NextAction {
  const { cycle, checkStatus, change, isChanged, acceptance = [], unseen } = facts;
  const done = hint("done");
  if (cycle.phase === "build" && !isChanged) return after("make the change", done);
  if (!checkStatus?.checks.length || !change) return after("declare a check", done);
  if (checkStatus.obstacles.length) return after("mend the checks", done);
  if (acceptance.some(({ exitCode }) => exitCode)) return after("make the Acceptance commands pass", done);
  const forChange = nextForChange(checkStatus, change, "done", hint);
  if (forChange) return forChange;
  if (unseen.length) return after("look at the pages", done);
  return run(done);
}

function run(command: string): NextAction {
  return { command, text: `run \`${command}\`.` };
}
