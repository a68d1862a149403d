import { BelayError, messageOf } from "../base/errors.ts";
import { maskSecrets } from "../base/secrets.ts";
import { oneLine } from "../base/text.ts";
import type { HistoryEntry } from "../model/work.ts";
import { findingsLog } from "../session/findings.ts";
import { invocations } from "../session/invocations.ts";
import type { Session } from "../session/session.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "The session's history: moves, verdicts, findings and hook failures",
  run(context) {
    const session = context.sessionToRead();
    if (!session) throw new BelayError("No agent session with Belay's hooks has run here.");
    const findings = findingsLog(session).read().map(({ at, rule, severity, happened, question }) => (
      { at, by: "guard", text: `${severity}: ${rule}. ${happened}`, rule, severity, question }
    ));
    const failures = invocations(session.id, context.env).read()
      .flatMap(({ at, hook, failures }) =>
        failures.map((failure) => ({ at, by: "hook", text: `${hook}: ${failure}` }))
      );
    const entries = [...historyOf(session), ...findings, ...failures]
      .sort((a, b) => a.at - b.at)
      .map((entry) => ({ ...entry, at: new Date(entry.at).toISOString(), text: maskSecrets(entry.text) }));
    const rows = entries.map(({ at, by, text }) =>
      `${context.paint("dim", `${at.slice(0, 19).replace("T", " ")}Z`)}  ${by.padEnd(5)}  ${oneLine(text, 600)}`
    );
    return { text: rows.join("\n") || "Nothing has happened in this session.", json: { session: session.id, entries } };
  },
};

/** History that cannot be read is said to be so, and the rest of the log, which may explain it, is still shown. */
function historyOf(session: Session): HistoryEntry[] {
  try {
    return session.work().history;
  } catch (error) {
    return [{ at: Date.now(), by: "belay", text: `The history cannot be read: ${messageOf(error)}` }];
  }
}
