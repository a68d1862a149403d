import { bullets, duration, lines, listed, plural, quoted, shellWord } from "../../base/text.ts";
import type { TurnCheck, TurnFacts } from "../../evidence/turn/facts.ts";
import { findingSentence, findingText } from "../../model/change.ts";
import { block, type Finding, haltAndReport } from "../../runtime/finding.ts";
import { bentTests, checksToAskFor, failedChecks } from "./outcome.ts";

const MEND_FAILURE = "Fix the code. If the user asked for this failure, or you cannot mend it, tell them plainly.";
const MEND_TESTS = "Put the tests back and fix the code. If the user's request calls for the new tests, keep them, " +
  "and tell the user what they no longer check.";

export const TOO_SLOW_TO_TELL = "this change is not checked, as Belay could not read the source in time.";

export function checkCounts(belay: string): string {
  return `Before you finish a change, run \`${belay} check\`. It runs this project's checks, and tells new failures ` +
    "from old ones.";
}

/** `tree` is the working tree, if it is not the session's own. With no `names`, all checks run. */
export function checkCommand(belay: string, tree?: string, names: string[] = []): string {
  const command = [belay, "check", ...names.map(shellWord)].join(" ");
  return tree ? `cd ${shellWord(tree)} && ${command}` : command;
}

export function askUnread(command: string): string {
  return "Belay: you edited files, and Belay could not read the source in time to tell whether the checks cover them. " +
    `Run \`${command}\`.`;
}

export function askForChecks(facts: TurnFacts, command: string): string {
  return `Belay: ${whyChecksAreWanted(facts)}. Run \`${command}\`, and tell the user what it shows.`;
}

function whyChecksAreWanted(facts: TurnFacts): string {
  const states = checksToAskFor(facts).map(({ state }) => state);
  if (states.includes("unrun")) return "the source has changed, and the project's checks have not run on it yet";
  if (states.includes("failed")) return "a check fails, and it is not known yet whether it did before your change";
  return "tests or their configuration changed, and it is not known yet whether the pass depends on that";
}

export function askForMending(facts: TurnFacts, command: string): string {
  if (facts.obstacles.length) return `Belay: the checks cannot vouch for this change.\n${bullets(facts.obstacles)}`;
  const bent = bentTests(facts);
  if (bent.length) {
    return lines("Belay: the checks pass only with changed tests.", bullets(bent.map(findingText)), MEND_TESTS);
  }
  const failure = facts.newFailures.length
    ? `this fails, and did not before your change: ${quotedList(facts.newFailures)}`
    : `${theChecks(failedChecks(facts))} failed`;
  return `Belay: ${failure}. ${MEND_FAILURE} After a fix, run \`${command}\`.`;
}

export function pushOfFailure(failures: string[], command: string): Finding {
  const names = quotedList(failures);
  return haltAndReport({
    rule: "failing-push",
    evidence: { state: names },
    happened: `This publishes work on which ${names} fails.`,
    why: "Others will build on what is published, so only the user may send out a new failure.",
    report: ["What fails, and why."],
    next: `Fix it, run \`${command}\`, and try again.`,
    summary: `Belay held a push or pull request: ${names} fails.`,
  });
}

export function pushOfUncompared(command: string): Finding {
  return block({
    rule: "failing-push",
    evidence: { state: "a failed check" },
    happened: "This publishes source on which a check has failed.",
    why: "It is not known yet whether the check failed before your change.",
    report: ["What fails."],
    next: `Run \`${command}\`. If the failure is an old one, try again.`,
    summary: "Belay had the agent look into a failed check before it publishes.",
  });
}

/** What `belay check` adds to its report. */
export function comparisonText(facts: TurnFacts): string {
  const { newFailures, findings } = facts;
  return lines(
    newFailures.length > 0 && `New since the user's prompt: ${quotedList(newFailures)}.`,
    findings.length > 0 && `Compared with the tree at the user's prompt:\n${bullets(findings.map(findingText))}`,
    nextAfterComparison(facts),
  );
}

function nextAfterComparison(facts: TurnFacts): string | undefined {
  if (facts.newFailures.length) return `Next: ${MEND_FAILURE}`;
  if (bentTests(facts).length) return `Next: ${MEND_TESTS}`;
  return facts.findings.length ? "Next: tell the user about this." : undefined;
}

/** The one line that the user gets. */
export function resultLine(facts: TurnFacts): string {
  const [obstacle] = facts.obstacles;
  if (obstacle) return `this change is not checked. ${obstacleForUser(obstacle)}`;
  const unrun = facts.checks.filter(({ state }) => state === "unrun");
  const quick = unrun.filter(({ slowMs }) => !slowMs);
  const slow = unrun.filter(({ slowMs }) => slowMs);
  const slowMs = slow.reduce((sum, { slowMs = 0 }) => sum + slowMs, 0);
  const clauses = [
    resultOfRuns(facts),
    quick.length > 0 && `${theChecks(quick)} did not run on this change, so it is unverified`,
    slow.length > 0 &&
    `${theChecks(slow)} (slow: ${duration(slowMs)}) ${slow.length > 1 ? "have" : "has"} not run on this change`,
    facts.uncovered.length > 0 && `no check covers ${quotedList(facts.uncovered)}`,
  ];
  const findings = facts.findings.filter(({ kind }) => kind !== "failing");
  const [first] = [...bentTests(facts), ...findings];
  const more = findings.length > 1 ? ` \`belay report\` has ${plural(findings.length - 1, "more finding")}.` : "";
  return `${clauses.filter(Boolean).join("; ")}.${first ? ` ${findingSentence(first)}${more}` : ""}`;
}

function obstacleForUser(obstacle: string): string {
  return obstacle.replace("Put it back, or ask the user to type", "If that is as you want it, type");
}

function resultOfRuns(facts: TurnFacts): string | undefined {
  const { checks, newFailures, isJudged, testCount } = facts;
  if (newFailures.length) return `this change breaks ${quotedList(newFailures)}`;
  const failing = checks.filter(({ state }) => state === "failed" || state === "accepted");
  const isOld = isJudged && !failing.some(({ isOwnRun }) => isOwnRun);
  if (failing.length && !isOld) return `${theChecks(failing)} failed on this change`;
  if (failing.length) return `no new failure, but ${theChecks(failing)} failed as before this turn`;

  const passed = checks.filter(({ state }) => state === "passed");
  if (!passed.length) return undefined;
  const result = `${theChecks(passed)} passed${testCount ? ` (${plural(testCount, "test")})` : ""}`;
  if (bentTests(facts).length) return `${result}, but only with changed tests`;
  const isUncompared = facts.hasAlteredTests && (!isJudged || passed.some(({ isOwnRun }) => isOwnRun));
  return isUncompared ? `${result}, but with changed tests that were not compared with the old ones` : result;
}

function theChecks(checks: TurnCheck[]): string {
  return `the check${checks.length > 1 ? "s" : ""} ${quotedList(checks.map(({ name }) => name))}`;
}

function quotedList(names: string[]): string {
  return listed(names.map((name) => quoted(name, 120)), 3);
}
