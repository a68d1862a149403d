import type { Rewrite } from "../harness/harness.ts";
import type { StateChange } from "../session/state.ts";
import type { Finding } from "./finding.ts";

/** Words for the model or the user. With `once`, a session hears only the first message under that key. */
export interface Message {
  kind: "message";
  to: "actor" | "root" | "user";
  text: string;
  once?: string;
  /** Said only if this gives the state a new value. Both happen in one write, so neither is lost alone. */
  sets?: StateChange;
}

type Conditions = Pick<Message, "once" | "sets">;

export type Verdict =
  | Finding
  | Message
  | { kind: "rewrite"; changes: Rewrite }
  | { kind: "send-back"; reason: string };

/** Tells the agent that this event is about. If the harness cannot carry it now, it arrives with a later event. */
export function inform(text: string, options: Conditions = {}): Message {
  return { kind: "message", to: "actor", text, ...options };
}

/** Tells the root agent, at the next event that reaches it. */
export function informRoot(text: string, options: Conditions = {}): Message {
  return { kind: "message", to: "root", text, ...options };
}

/** Tells the user; the model does not see it. */
export function notify(text: string, options: Conditions = {}): Message {
  return { kind: "message", to: "user", text, ...options };
}

export function rewrite(changes: Rewrite): Verdict {
  return { kind: "rewrite", changes };
}

/** Keeps an agent or subagent that wants to stop at work. The caller must bound how often. */
export function sendBack(reason: string): Verdict {
  return { kind: "send-back", reason };
}
