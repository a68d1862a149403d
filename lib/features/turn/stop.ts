/** With no cycle or goal, Stop asks once for the checks, once for mending, and then tells the user how things stand. */
import * as z from "zod/mini";
import { LATE } from "../../base/deadline.ts";
import { evidenceFor } from "../../evidence/evidence.ts";
import type { TurnFacts } from "../../evidence/turn/facts.ts";
import { isPlainTurn, TURN_START } from "../../evidence/turn/start.ts";
import type { Event } from "../../harness/event.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { StopCheck, StopReason } from "../../runtime/stop_reason.ts";
import { inTimeForStop } from "../../runtime/stop_time.ts";
import { type Message, notify } from "../../runtime/verdict.ts";
import type { Session } from "../../session/session.ts";
import { EDITED_THIS_TURN, type SessionState, stateChange } from "../../session/state.ts";
import { keepForReport } from "./history.ts";
import { checksToAskFor, needsMending } from "./outcome.ts";
import { treeOfTurn } from "./tree.ts";
import { askForChecks, askForMending, askUnread, checkCommand, resultLine, TOO_SLOW_TO_TELL } from "./wording.ts";

export const ASKED_FOR_CHECKS: SessionState<boolean> = {
  name: "turn.asked-for-checks",
  lasts: "turn",
  schema: z.boolean,
};

const ASKED_FOR_MENDING: SessionState<boolean> = { name: "turn.asked-for-mending", lasts: "turn", schema: z.boolean };

/** A turn can end more than once, as when a finished job wakes the agent. */
const TOLD_RESULT: SessionState<string> = { name: "turn.told-result", lasts: "turn", schema: z.string };

export const checkTurn: StopCheck = { id: "check-turn", feature: "workflow", findReason: reasonForTurn };

async function reasonForTurn(event: Event<"stop">, context: HookContext): Promise<StopReason | Message | undefined> {
  const { session, settings } = context;
  const hasEdited = session.get(EDITED_THIS_TURN);
  if (!hasEdited && !session.get(TURN_START)) return undefined;
  if (!isPlainTurn(session, settings)) return undefined;

  const root = await treeOfTurn(session, event.cwd);
  const evidence = evidenceFor({ session, caller: "hook", settings }, root);
  const { gatherTurnFacts } = await import("../../evidence/turn/facts.ts");
  const facts = await inTimeForStop(gatherTurnFacts(session, evidence));
  const elsewhere = root === session.root() ? undefined : root;
  if (facts !== LATE) {
    return facts && await answerTo(facts, session, (names) => checkCommand(context.belay, elsewhere, names));
  }
  if (!hasEdited) return undefined;
  return holdOnce(session, ASKED_FOR_CHECKS, askUnread(checkCommand(context.belay, elsewhere))) ??
    tellOnce(TOO_SLOW_TO_TELL);
}

async function answerTo(
  facts: TurnFacts,
  session: Session,
  commandFor: (names: string[]) => string,
): Promise<StopReason | Message> {
  const quick = facts.checks.filter(({ slowMs }) => !slowMs).map(({ name }) => name);
  const command = commandFor(facts.sparesChecks || quick.length < facts.checks.length ? quick : []);
  const mending = needsMending(facts) && holdOnce(session, ASKED_FOR_MENDING, askForMending(facts, command));
  if (mending) return mending;
  const asking = checksToAskFor(facts).length > 0 && holdOnce(session, ASKED_FOR_CHECKS, askForChecks(facts, command));
  if (asking) return asking;
  const line = resultLine(facts);
  if (!session.has(TOLD_RESULT, facts.source + line)) {
    const checks = facts.checks.map(({ name, state }) => ({ name, state }));
    await keepForReport(session, `At the end of the turn: ${line}`, { kind: "turn", checks, findings: facts.findings });
  }
  return tellOnce(line, facts.source);
}

function holdOnce(session: Session, asked: SessionState<boolean>, text: string): StopReason | undefined {
  if (session.get(asked)) return undefined;
  return { progress: [asked.name], words: async () => await session.set(asked, true) ? text : undefined };
}

function tellOnce(line: string, source = ""): Message {
  return notify(line, { sets: stateChange(TOLD_RESULT, source + line) });
}
