import { bullets, lines, oneLine } from "../../base/text.ts";
import type { LedgerEntry, Topic } from "../../model/interview.ts";
import { headingOf, parsePlan } from "../../model/plan.ts";

const STEPS = "## Steps\n\n<!-- What you will change, where, in order. One list item each. -->\n\n- [ ]\n";
const ACCEPTANCE = "## Acceptance\n\n<!-- What will be true when it is done, in terms that can be checked. -->\n";

/** A line of the plan that can start no heading, comment or fence. */
const inline = (text: string) => oneLine(text, 1000).replaceAll("<!--", "&lt;!--");

/** A new plan, which starts from what the interview found. */
export function scaffoldPlan(task: string, ledger: LedgerEntry[]): string {
  const said = (topic: Topic | undefined) =>
    ledger.filter((entry) => entry.topic === topic && (entry.kind === "assumption" || entry.answer))
      .map(({ kind, text, answer = "" }) =>
        inline(kind === "assumption" ? `${text} (assumed)` : topic ? answer : `${text} → ${answer}`)
      );
  const part = (title: string, items: string[]) => items.length > 0 && `## ${title}\n\n${bullets(items)}\n`;
  return lines(
    `# Plan: ${inline(task)}\n`,
    part("Goal", said("goal")),
    part("Constraints", said("constraints")),
    part("Also settled", said(undefined)),
    STEPS,
    ACCEPTANCE,
    `${said("success").map((item) => `- [ ] ${item}`).join("\n") || "- [ ]"}\n`,
  );
}

const STEPS_TITLE = /^(?:implementation|plan$|approach|(?:proposed |key |code )?changes|tasks)/;
const ACCEPTANCE_TITLE = /^(?:verif|validat|test|success|definition of done|done when)/;

/** A plan from a harness's plan mode, whole, with its own headings given the names that the gate looks for. */
export function adoptPlan(text: string): string {
  let plan = text.trimEnd();
  if (!parsePlan(plan).steps.length) plan = renameHeading(plan, STEPS_TITLE, "Steps") ?? `${plan}\n\n${STEPS}`;
  if (!parsePlan(plan).acceptance.length) {
    plan = renameHeading(plan, ACCEPTANCE_TITLE, "Acceptance") ?? `${plan.trimEnd()}\n\n${ACCEPTANCE}\n- [ ]`;
  }
  return `${plan.trimEnd()}\n`;
}

function renameHeading(plan: string, title: RegExp, name: string): string | undefined {
  const all = plan.split("\n");
  // The first line is usually the plan's title, which may use the same words.
  const index = all.findLastIndex((line, index) =>
    title.test(headingOf(line)?.title ?? "") && (index > 0 || !/^# /.test(line))
  );
  return index < 0
    ? undefined
    : all.with(index, all[index]?.replace(/#+\s*/, (marks) => `${marks}${name}: `) ?? "").join("\n");
}
