import type { Env } from "../base/env.ts";
import type { Event, HookName } from "../harness/event.ts";
import type { Harness } from "../harness/harness.ts";
import type { ChatCommand } from "../model/chat.ts";
import type { Feature } from "../settings/features.ts";
import type { Settings } from "../settings/load.ts";
import type { Session } from "../session/session.ts";
import type { Effects } from "../shell/effects.ts";
import type { Verdict } from "./verdict.ts";

export interface HookContext {
  harness: Harness;
  env: Env;
  settings: Settings;
  /** Always there. Where the home store fails, its record is a blank one and writing throws. */
  session: Session;
  /** How the agent's shell calls Belay; every suggested command starts with it. */
  readonly belay: string;
  isOff: boolean;
  /** Whether the answer to this event reaches the model at once. */
  reachesModel: boolean;
  /** The chat command in this prompt, if a person wrote it. */
  chat?: ChatCommand;
  /** What this event's tool call does, worked out once. Events without a call have no effects. */
  effects(): Promise<Effects>;
  /** A plan that the user approved, with this event, in the harness's own plan mode. */
  approvedPlan(): string | undefined;
  /** Whether an earlier handler has refused this call, so that it will not run. */
  isRefused(): boolean;
}

export type Reply = Verdict | (Verdict | undefined | false)[] | undefined | void;

export interface Handler<Hook extends HookName = HookName> {
  id: string;
  /** The switch under `[features]` that turns it off. */
  feature?: Feature;
  /** Whose events it sees: by default only the root agent's. */
  actors?: "root" | "child" | "all";
  /** It runs although the user has switched Belay off. */
  runsWhenOff?: boolean;
  /** Marks the calls that must be refused if this handler crashes or is late. */
  failsClosed?(event: Event<Hook>): boolean;
  /** What must still be said if this handler crashes or is late. */
  whenFailed?(
    context: HookContext,
    event: Event<Hook>,
    cause: string,
  ): Verdict | undefined | Promise<Verdict | undefined>;
  run(event: Event<Hook>, context: HookContext): Reply | Promise<Reply>;
}

export interface Hook<Name extends HookName = HookName> {
  name: Name;
  handlers: Handler<Name>[];
}

/** Handlers run in order, and a failure of one leaves the verdicts of the others standing. */
export function defineHook<Name extends HookName>(name: Name, handlers: Handler<NoInfer<Name>>[]): Hook<Name> {
  return { name, handlers };
}
