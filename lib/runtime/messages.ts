import { pushBounded } from "../base/lists.ts";
import { clip, printable } from "../base/text.ts";
import { type Actor, actorKey, ROOT } from "../harness/event.ts";
import type { Answer, Reading } from "../harness/harness.ts";
import type { QueuedMessage, SessionRecord } from "../session/record.ts";
import { stateEquals, writeState } from "../session/state.ts";
import type { HandlerVerdict } from "./dispatch.ts";
import type { Message } from "./verdict.ts";

export interface OutgoingMessage extends Pick<Message, "text" | "once" | "sets"> {
  /** `briefing` is the subagent that is starting. */
  to: Actor | "user" | "briefing";
  /** The allowance of session-start context that it draws on. */
  budget?: keyof typeof BUDGETS;
}

/** In characters. */
const BUDGETS = { start: 1500, recall: 1400 };
/** A message that would have to be clipped to less than this is left out. */
const SHORTEST_MESSAGE = 80;
const MODEL_PREFIX = "[Belay]";

export function messagesOf(verdicts: HandlerVerdict[]): OutgoingMessage[] {
  return verdicts.flatMap(({ verdict, event, handler }): OutgoingMessage[] => {
    if (verdict.kind !== "message") return [];
    if (verdict.to !== "actor") return [{ ...verdict, to: verdict.to === "root" ? ROOT : "user" }];
    if (event.hook === "subagent-start") return [{ ...verdict, to: "briefing" }];
    if (event.hook !== "session-start") return [{ ...verdict, to: event.actor }];
    const budget = handler.feature === "recall" ? "recall" : "start";
    return [{ ...verdict, to: event.actor, budget }];
  });
}

/** The words that this answer carries. Those that it cannot carry join the record's queue. */
export function deliver(
  messages: OutgoingMessage[],
  actor: Actor,
  { reachesModel, reachesUser }: Reading,
  record: SessionRecord,
): Pick<Answer, "context" | "briefing" | "notice"> {
  const all = [...record.queued, ...admitted(messages, record)];
  const reachable = ["briefing", reachesModel && actorKey(actor), reachesUser && "user"];
  record.queued = all.filter(({ to }) => !reachable.includes(to)).slice(-20);
  const carried = (to: string) => {
    const texts = new Set(all.filter((message) => message.to === to).map(({ text }) => text));
    return reachable.includes(to) && texts.size ? [...texts].join("\n") : undefined;
  };
  return { context: carried(actorKey(actor)), briefing: carried("briefing"), notice: carried("user") };
}

/** The messages that are no repeats and fit their budget, signed. The record notes each as said. */
function admitted(messages: OutgoingMessage[], record: SessionRecord): QueuedMessage[] {
  const left = { ...BUDGETS };
  const accepted: QueuedMessage[] = [];
  for (const { to, text, once, sets, budget } of messages) {
    const address = typeof to === "string" ? to : actorKey(to);
    const onceKey = once && clip(`${address}:${once}`, 160);
    if (onceKey && record.said.includes(onceKey)) continue;
    if (sets && stateEquals(record, sets.state, sets.value)) continue;
    if (budget && left[budget] < SHORTEST_MESSAGE) continue;

    let signed = sign(printable(text), address);
    if (budget) {
      signed = clip(signed, left[budget] - 1);
      left[budget] -= signed.length + 1;
    }
    if (onceKey) pushBounded(record.said, onceKey, 200);
    if (sets) writeState(record, sets.state, sets.value);
    accepted.push({ to: address, text: signed });
  }
  return accepted;
}

/** The signature lets the user tell our words from the harness's, and recall tell them from the user's. */
function sign(text: string, address: string): string {
  if (address === "user") return text.startsWith("Belay") ? text : `Belay: ${text}`;
  return text.startsWith(MODEL_PREFIX) ? text : `${MODEL_PREFIX} ${text}`;
}
