/** A harness's hook protocol: how its payloads are read, and its answers written. */
import type { Env } from "../../base/env.ts";
import type { Document, Format } from "../../state/document.ts";
import type { Event, HookName, Origin } from "../event.ts";

/** Everything that the handlers of one payload decided. */
export interface Answer {
  /** Refuses the tool call; the model reads this. */
  deny?: string;
  /** Puts the tool call to the user. Only for a harness that `canAsk`. */
  ask?: string;
  /** Sends an agent that wants to stop back to work. */
  hold?: string;
  /** For the model. */
  context?: string;
  /** For the subagent that is starting. */
  briefing?: string;
  /** For the user. */
  notice?: string;
  rewrite?: Rewrite;
}

/** New values for parts of a tool call. */
export interface Rewrite {
  command?: string;
  message?: string;
  model?: string;
}

/** One payload, understood. */
export interface Reading {
  origin: Origin;
  /** Absent for a payload that means nothing to Belay. */
  event?: Event;
  /** Whether the answer to this payload can reach the model, and the user. What cannot waits for a later one. */
  reachesModel: boolean;
  reachesUser: boolean;
  /** No permission prompt can be raised for this payload, even by a harness that `canAsk`. */
  cannotAsk?: boolean;
  /**
   * The JSON that this harness accepts for this payload, or `undefined` when there is nothing to say. The items of a
   * list are written one to a line.
   */
  encode(answer: Answer): object | undefined;
}

/** Opens a document that belongs to one session. */
export type SessionDocuments = <T extends object>(name: string, format: Format<T>) => Document<T>;

export interface Adapter {
  /** The folder that the harness was started in. */
  launchFolder(origin: Origin, env: Env): string;
  /** Throws a `BelayError` for a payload of the wrong shape. */
  read(payload: unknown, env: Env): Reading;
  /** Encodes an answer when the payload could not be read. */
  encodeBlind(hook: HookName, answer: Pick<Answer, "deny" | "notice">): object | undefined;
  /** For a harness that leaves things unsaid: `event` with its true actor, among the events that it implies. */
  infer?(event: Event, documents: SessionDocuments, payload: unknown): Promise<Event[]>;
  /** The text of a plan that the user approved, with this event, in the harness's own plan mode. */
  approvedPlan(event: Event, payload: unknown, env: Env): string | undefined;
}

/** How to know a harness when it calls a hook that was registered for another, its host. */
export interface Guest {
  /** The host's name. */
  host: string;
  isCaller(payload: unknown, env: Env): boolean;
  /** Whether Belay is registered under the guest's own name too, so that those entries serve it. */
  hasOwnHooks(env: Env): boolean;
}
