import { BelayError } from "../base/errors.ts";
import { lines } from "../base/text.ts";
import { statusLine } from "../features/cycle/status.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { followMoveInTerminal, pointerToEarlierWork } from "./earlier_work.ts";
import { reportStatus, unknownStatus } from "./status_report.ts";

export const command: Command = {
  summary: "Show where the work stands, and what to do next",
  access: "reads",
  flags: { line: { help: "One short line, for a status bar" } },
  run: showStatus,
};

export async function showStatus(context: CommandContext): Promise<Result> {
  let id = context.option("session") ?? null;
  try {
    if (!context.flag("line")) await followMoveInTerminal(context);
    const session = context.sessionToRead();
    if (!session) throw new BelayError("No agent session with Belay's hooks has run here.");
    id = session.id;
    if (context.flag("line") && !context.flag("json")) {
      return { text: statusLine(session.work()), json: {}, bare: true };
    }
    const { text: pointer, earlier } = pointerToEarlierWork(context, session);
    const { text, json } = await reportStatus(context, session);
    return { text: lines(pointer, text), json: { ...json, earlier } };
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    const { text, json } = unknownStatus(context, id, error);
    return { ok: false, text: context.flag("line") ? "belay: unknown" : text, json, bare: context.flag("line") };
  }
}
