import { messageOf } from "../../base/errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import type { HistoryEntry } from "../../model/history.ts";
import { findingsLog } from "../../session/findings.ts";
import { invocations } from "../../session/invocations.ts";
import type { Session } from "../../session/session.ts";

export interface SessionLogEntry {
  /** In ISO 8601. */
  at: string;
  by: string;
  text: string;
}

/** The session's moves, verdicts, findings and hook failures, oldest first, with secrets masked. */
export function sessionLog(session: Session): SessionLogEntry[] {
  const findings = findingsLog(session).read().map(({ at, rule, severity, happened, question }) => {
    return { at, by: "guard", text: `${severity}: ${rule}. ${happened}`, rule, severity, question };
  });
  const failures = invocations(session.id, session.env).read().flatMap(({ at, hook, failures }) => {
    return failures.map((failure) => ({ at, by: "hook", text: `${hook}: ${failure}` }));
  });
  const entries = [...historyOf(session), ...findings, ...failures].sort((a, b) => a.at - b.at);
  return entries.map((entry) => ({ ...entry, at: new Date(entry.at).toISOString(), text: maskSecrets(entry.text) }));
}

/** History that cannot be read is said to be so, and the rest of the log, which may explain it, is still shown. */
function historyOf(session: Session): HistoryEntry[] {
  try {
    return session.work().history;
  } catch (error) {
    return [{ at: Date.now(), by: "belay", text: `The history cannot be read: ${messageOf(error)}` }];
  }
}
