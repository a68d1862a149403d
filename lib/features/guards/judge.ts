import { messageOf } from "../../base/errors.ts";
import { advise, block, type Finding, haltAndReport, type Severity } from "../../runtime/finding.ts";
import { isConcerned, scriptRunsOf } from "./concerns.ts";
import type { Action, Objection, Rule } from "./rule.ts";
import type { GuardContext } from "./context.ts";
import { holdUnjudged, isDestructive } from "../../runtime/unjudged.ts";

export interface RuleResults {
  /** One block, which settles the matter, or else each hold and note. */
  findings: Finding[];
  /** The rules that could not judge, and why. The verdicts of the others stand. */
  failures: string[];
}

/** A cloned project can bring thousands of rules. Its rules come last, so they crowd out no other's finding. */
const MAX_FINDINGS = 20;
const MAX_FAILURES = 3;

/** The one judgement behind the hooks, the CLI and the MCP guard. Each rule objects once at most. */
export async function judge(actions: Action[], rules: Rule[], context: GuardContext): Promise<RuleResults> {
  const findings: Finding[] = [];
  const failures: string[] = [];
  let unjudged: Finding | undefined;
  // Blocking rules go first, so that a rule which waits for git cannot use up their time.
  const blocking = rules.filter(({ severity }) => severity === "block");
  const others = rules.filter(({ severity }) => severity !== "block");
  for (const rule of [...blocking, ...others]) {
    try {
      const objection = await firstObjection(rule, actions, context);
      const finding = objection && findingOf(rule, objection);
      if (finding?.severity === "block") return { findings: [finding], failures };
      if (finding && findings.length < MAX_FINDINGS) findings.push(finding);
    } catch (error) {
      if (rule.failsClosed) throw error;
      const failure = `The rule ${rule.id} was skipped: ${messageOf(error)}`;
      if (failures.length < MAX_FAILURES) failures.push(failure);
      if (rule.severity !== "advisory") unjudged ??= holdUnjudged(failure);
    }
  }
  if (unjudged && actions.some((action) => isDestructive(action.call, action, context.root))) findings.push(unjudged);
  return { findings, failures };
}

/** The gravest severity among the findings. */
export function verdictOf(findings: Finding[]): Severity | "allow" {
  const has = (severity: Severity) => findings.some((finding) => finding.severity === severity);
  return (["block", "halt-and-report", "advisory"] as const).find(has) ?? "allow";
}

async function firstObjection(rule: Rule, actions: Action[], context: GuardContext): Promise<Objection | undefined> {
  // Firm evidence goes first, so that a text match cannot turn a block into a hold.
  const parsed = actions.filter(({ quotation }) => !quotation);
  const quoted = actions.filter(({ quotation }) => quotation);
  for (const action of [...parsed, ...await scriptsSeenBy(rule, parsed, context), ...quoted]) {
    if (rule.concerns && !isConcerned(action, rule.concerns)) continue;
    const objection = await rule.judge(action, context);
    if (objection) return { ...objection, evidence: action.quotation ?? objection.evidence };
  }
}

async function scriptsSeenBy({ concerns }: Rule, actions: Action[], { env }: GuardContext): Promise<Action[]> {
  const starters = concerns?.packageScripts ? actions.filter((action) => scriptRunsOf(action).length > 0) : [];
  if (starters.length === 0) return [];
  const { packageScriptsOf } = await import("./package_scripts.ts");
  const scripts = await Promise.all(starters.map((action) => packageScriptsOf(action, env)));
  return scripts.flat();
}

function findingOf({ id, why, severity }: Rule, { evidence, leaveToUser, ...words }: Objection): Finding {
  const text = { rule: id, why, ...words };
  if (severity === "advisory") return advise({ ...text, evidence });
  if (severity === "halt-and-report" || leaveToUser || "match" in evidence) return haltAndReport({ ...text, evidence });
  return block({ ...text, evidence });
}
