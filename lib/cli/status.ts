import { BelayError } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import { isOpenGoal } from "../model/goal.ts";
import type { Work } from "../model/work.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { reportStanding, unknownStanding } from "./standing.ts";

export const command: Command = {
  summary: "Where things stand, and the one next command",
  flags: { line: { help: "One short line, for a status bar" } },
  run: showStatus,
};

export async function showStatus(context: CommandContext): Promise<Result> {
  let id = context.option("session") ?? null;
  try {
    const session = context.sessionToRead();
    if (!session) throw new BelayError("No agent session with Belay's hooks has run here.");
    id = session.id;
    if (context.flag("line") && !context.flag("json")) {
      return { text: statusLine(session.work()), json: {}, bare: true };
    }
    return await reportStanding(context, session);
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    const { text, json } = unknownStanding(context, id, error);
    return { ok: false, text: context.flag("line") ? "belay: unknown" : text, json, bare: context.flag("line") };
  }
}

/** It reads one file and hashes nothing, as a status bar asks often. */
function statusLine({ cycle, goal, closed, paused }: Work): string {
  const steps = goal?.steps.filter(({ status }) => status !== "dropped") ?? [];
  return [
    `belay: ${cycle?.phase ?? "idle"}`,
    cycle ? oneLine(cycle.task, 40) : closed?.outcome,
    isOpenGoal(goal) && `goal ${steps.filter(({ status }) => status === "done").length}/${steps.length}`,
    goal?.status === "blocked" ? "blocked" : paused !== undefined && "paused",
  ].filter(Boolean).join(" · ");
}
