/** What a turn's facts come to. */
import type { TurnCheck, TurnFacts } from "../../evidence/turn/facts.ts";
import type { WorkFinding } from "../../model/findings.ts";

/** Tests that were changed to pass. A project that has no test at all gets the same kind of finding, and bent none. */
export function bentTests({ findings, hasAlteredTests }: TurnFacts): WorkFinding[] {
  return hasAlteredTests ? findings.filter(({ kind }) => kind === "tests-changed") : [];
}

export function failedChecks({ checks }: TurnFacts): TurnCheck[] {
  return checks.filter(({ state }) => state === "failed");
}

/** Whether the agent has something to mend. Without a baseline, any failure may be its own. */
export function needsMending(facts: TurnFacts): boolean {
  if (facts.obstacles.length) return facts.hasChangedScripts;
  if (!facts.hasBaseline) return failedChecks(facts).length > 0;
  return facts.newFailures.length > 0 || bentTests(facts).length > 0;
}

/** The checks for which `belay check` would show something that is not known yet, and would not take long. */
export function checksToAskFor(facts: TurnFacts): TurnCheck[] {
  if (facts.obstacles.length) return [];
  const quick = facts.checks.filter(({ slowMs }) => !slowMs);
  const lacksComparison = facts.hasBaseline && !facts.isJudged;
  const isOpen = ({ state, isOwnRun }: TurnCheck) => {
    if (state === "unrun") return true;
    // The judgement covers only the checks that Belay ran itself.
    const isUncompared = lacksComparison || (facts.hasBaseline && isOwnRun);
    return isUncompared && (state === "failed" || facts.hasAlteredTests);
  };
  return quick.filter(isOpen);
}
