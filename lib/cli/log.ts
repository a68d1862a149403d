import { BelayError } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import { sessionLog } from "../features/cycle/log.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "The session's history: moves, verdicts, findings and hook failures",
  access: "reads",
  run(context) {
    const session = context.sessionToRead();
    if (!session) throw new BelayError("No agent session with Belay's hooks has run here.");
    const entries = sessionLog(session);
    const rows = entries.map(({ at, by, text }) =>
      `${context.paint("dim", `${at.slice(0, 19).replace("T", " ")}Z`)}  ${by.padEnd(5)}  ${oneLine(text, 600)}`
    );
    return { text: rows.join("\n") || "Nothing has happened in this session.", json: { session: session.id, entries } };
  },
};
