import { bullets, lines, oneLine } from "../../base/text.ts";
import type { LedgerEntry, Topic } from "../../model/interview.ts";
import { parsePlan } from "../../model/plan.ts";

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

/** A plan from a harness's plan mode, whole, with a place for each part that it lacks. */
export function adoptPlan(text: string): string {
  const { steps, acceptance } = parsePlan(text);
  return lines(`${text.trimEnd()}\n`, !steps.length && STEPS, !acceptance.length && `${ACCEPTANCE}\n- [ ]\n`);
}
