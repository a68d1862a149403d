import { pushBounded } from "../base/lists.ts";
import { clip, printable } from "../base/text.ts";
import { type Actor, actorKey, ROOT } from "../harness/event.ts";
import type { Answer, Reading } from "../harness/harness.ts";
import type { QueuedMessage, SessionRecord } from "../model/session_record.ts";
import { stateEquals, writeState } from "../session/state.ts";
import type { HandlerVerdict } from "./dispatch.ts";
import type { Message } from "./verdict.ts";

export interface OutgoingMessage extends Pick<Message, "text" | "once" | "sets"> {
  /** `briefing` is the subagent that is starting. */
  to: Actor | "user" | "briefing";
  /** The allowance of session-start context that it draws on. */
  budget?: keyof typeof BUDGETS;
}

const BUDGETS = { start: 1500, recall: 1400 };
const MODEL_PREFIX = "[Belay]";

export function messagesOf(verdicts: HandlerVerdict[]): OutgoingMessage[] {
  return verdicts.flatMap(({ verdict, event, handler }): OutgoingMessage[] => {
    if (verdict.kind !== "message") return [];
    if (verdict.to !== "actor") return [{ ...verdict, to: verdict.to === "root" ? ROOT : "user" }];
    if (event.hook === "subagent-start") return [{ ...verdict, to: "briefing" }];
    const budget = event.hook !== "session-start" ? undefined : handler.feature === "recall" ? "recall" : "start";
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

/** The messages that are no repeats and fit their budget, signed. */
function admitted(messages: OutgoingMessage[], record: SessionRecord): QueuedMessage[] {
  const left = { ...BUDGETS };
  return messages.flatMap(({ to, text, once, sets, budget }) => {
    const address = typeof to === "string" ? to : actorKey(to);
    const key = once && clip(`${address}:${once}`, 160);
    if (key && record.said.includes(key)) return [];
    if (sets && stateEquals(record, sets.state, sets.value)) return [];
    const signed = sign(printable(text), address);
    if (budget && left[budget] < 80) return [];
    const fitted = budget ? clip(signed, left[budget] - 1) : signed;
    if (budget) left[budget] -= fitted.length + 1;
    if (key) pushBounded(record.said, key, 200);
    if (sets) writeState(record, sets.state, sets.value);
    return [{ to: address, text: fitted }];
  });
}

/** The signature lets the user tell our words from the harness's, and recall tell them from the user's. */
function sign(text: string, address: string): string {
  if (address === "user") return text.startsWith("Belay") ? text : `Belay: ${text}`;
  return text.startsWith(MODEL_PREFIX) ? text : `${MODEL_PREFIX} ${text}`;
}
