import { lines } from "../base/text.ts";
import { type Move, type MoveResult, moveThroughGates } from "../features/cycle/move.ts";
import { outcomeText } from "../features/cycle/wording.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { workCommand } from "./running.ts";
import { reportStep } from "./status_report.ts";

export const command: Command = {
  summary: "Move the cycle to its next phase, or say what is missing",
  access: "runs",
  details: "In the last phase, check, it does the same as `done`.",
  run: (context) => move(context),
};

/** `lead` is what the command did before it tried the move. */
export async function move(context: CommandContext, wanted: Move = {}, lead?: string): Promise<Result> {
  const call = workCommand(context);
  const result = await moveThroughGates(call, wanted);
  const { isRefused, missing, closed } = result;
  const refusedFor = isRefused ? missing : undefined;
  const said = lines(lead, describeMove(result));
  const { text, json } = await reportStep(context, call.session, said, { refusedFor, hasClosed: Boolean(closed) });
  const notes = [...closed?.notes ?? [], ...json.notes];
  return { ok: !isRefused, text, json: { ...json, notes } };
}

function describeMove({ from, to, isRefused, closed }: MoveResult): string {
  if (from === to) return `The cycle is in ${to} already.`;
  if (isRefused) {
    return `Refused: ${from} → ${to}. Only the user can skip a gate, by typing \`orchestrate ${to}\` in chat.`;
  }
  return closed ? outcomeText(closed) : `Moved: ${from} → ${to}.`;
}
