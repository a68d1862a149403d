import { maskSecrets } from "../base/secrets.ts";
import { oneLine } from "../base/text.ts";
import type { ToolCall } from "../harness/event.ts";
import { findingsLog } from "../session/findings.ts";
import type { Session } from "../session/session.ts";
import type { Finding } from "./finding.ts";
import { hashOf, isAllowed } from "./held_calls.ts";

/** `call` is the one that is about to run, if the findings are about one. */
export async function logFindings(findings: Finding[], session: Session, call?: ToolCall): Promise<void> {
  try {
    for (const { rule, severity, happened, evidence } of findings) {
      const question = "question" in evidence ? evidence.question : undefined;
      const masked = oneLine(maskSecrets(happened), 400);
      const isHeld = call && severity === "halt-and-report";
      const hold = isHeld ? { call: hashOf(call), wasAllowed: isAllowed(session.record, call) || undefined } : {};
      await findingsLog(session).append({ at: Date.now(), rule, severity, happened: masked, question, ...hold });
    }
  } catch {
    // The finding itself still reaches the agent and the user, and a broken store is reported where it matters.
  }
}

/** Logs what held a call once more, as allowed. */
export async function logApproval(session: Session, call: ToolCall): Promise<void> {
  try {
    const log = findingsLog(session);
    const hash = hashOf(call);
    const holds = log.read().filter((entry) => entry.call === hash);
    const latestByRule = new Map(holds.map((entry) => [entry.rule, entry]));
    for (const entry of latestByRule.values()) await log.append({ ...entry, at: Date.now(), wasAllowed: true });
  } catch {
    // Only a report reads this, and it then shows the call as held.
  }
}
