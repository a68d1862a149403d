import { BelayError } from "../base/errors.ts";
import { lines, oneLine } from "../base/text.ts";
import { sessionLog } from "../features/cycle/log.ts";
import type { Command } from "./command.ts";
import { followMoveInTerminal, pointerToEarlierWork } from "./earlier_work.ts";

export const command: Command = {
  summary: "Show the session's history: phase changes, verdicts, findings and hook failures",
  access: "reads",
  async run(context) {
    await followMoveInTerminal(context);
    const session = context.sessionToRead();
    if (!session) throw new BelayError("No agent session with Belay's hooks has run here.");
    const entries = sessionLog(session);
    const rows = entries.map(({ at, by, text }) =>
      `${context.paint("dim", `${at.slice(0, 19).replace("T", " ")}Z`)}  ${by.padEnd(5)}  ${oneLine(text, 600)}`
    );
    const { text: pointer, earlier } = pointerToEarlierWork(context, session);
    const text = lines(rows.join("\n") || "This session has no move, verdict or finding yet.", pointer);
    return { text, json: { session: session.id, entries, earlier } };
  },
};
