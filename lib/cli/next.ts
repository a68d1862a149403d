import { type MoveResult, moveThroughGates } from "../features/cycle/move.ts";
import { outcomeText } from "../features/cycle/wording.ts";
import type { Target } from "../model/gates.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { workCommand } from "./running.ts";
import { reportStatus } from "./status_report.ts";

export const command: Command = {
  summary: "Pass the present gate, or hear what it still wants",
  details: "In check, it first runs each check that lacks a pass on the present source.",
  run: (context) => move(context),
};

/** With no target, to the phase that follows. */
export async function move(context: CommandContext, target?: Target): Promise<Result> {
  const call = workCommand(context);
  const result = await moveThroughGates(call, target);
  const { text, json } = await reportStatus(context, call.session, describeMove(result), result.missing);
  const notes = [...result.closed?.notes ?? [], ...json.notes];
  return { ok: !result.missing.length, text, json: { ...json, notes } };
}

function describeMove({ from, to, missing, closed }: MoveResult): string {
  if (from === to) return `The cycle is in ${to} already.`;
  if (missing.length) return `Refused: ${from} → ${to}.`;
  return closed ? outcomeText(closed) : `Moved: ${from} → ${to}.`;
}
