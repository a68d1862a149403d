/** `belay accept findings`, typed by the user in chat. */
import { bullets, lines, plural } from "../../base/text.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import { findingKey } from "../../evidence/judge/judgement.ts";
import { gatherChangeFacts } from "../../evidence/work/change_facts.ts";
import { judgedWorkOf } from "../../evidence/work/judged_work.ts";
import { addSettlement } from "../../evidence/work/settlements.ts";
import { findingText } from "../../model/change.ts";
import { canSettle } from "../../model/findings.ts";
import { addHistory } from "../../model/work.ts";
import type { HookContext } from "../../runtime/hook.ts";

/** Settles the open findings on the present source, and says what became of them. */
export async function acceptFindings({ session, settings, belay }: HookContext): Promise<string> {
  const work = judgedWorkOf(session.work());
  if (!work) return "No cycle or goal is open, so there is no finding to accept.";
  const reader = { session, caller: "hook", settings } as const;
  const { isJudged, open } = await gatherChangeFacts(reader, work);
  const done = `\`${belay} ${work.isGoal ? "goal done" : "done"}\``;
  if (!open.length) {
    return isJudged
      ? "No finding is open, so there is nothing to accept."
      : `Nothing was accepted, as the present source has not been judged yet. ${done} shows its findings.`;
  }
  const accepted = open.filter((finding) => canSettle("user", finding));
  const left = open.filter((finding) => !accepted.includes(finding));
  if (accepted.length) {
    const { source } = await evidenceFor(reader, work.root).status();
    const findings = accepted.map(findingKey);
    await addSettlement(session, { work: work.id, by: "user", verdict: "PASS", source, findings });
    const text = `Accepted ${plural(accepted.length, "finding")}: ${accepted.map(findingText).join(" ")}`;
    await session.updateWork((stored) => addHistory(stored, "user", text));
  }
  return lines(
    accepted.length > 0 && `Accepted, until the source changes:\n${bullets(accepted.map(findingText))}`,
    left.length > 0 && `Still open, as only mending settles them:\n${bullets(left.map(findingText))}`,
    !left.length && `${done} can now close the work.`,
  );
}
