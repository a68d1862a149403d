import type { Event } from "../harness/event.ts";
import type { Feature } from "../settings/features.ts";
import type { HookContext } from "./hook.ts";
import type { Message } from "./verdict.ts";

/** One feature's case for keeping the agent at work. */
export interface StopReason {
  /** Names for what has been achieved. One that the session has not seen before counts as progress. */
  progress: string[];
  /** Called only if the agent is held. `undefined` withdraws the reason, as when another hook delivered it first. */
  words(): string | undefined | Promise<string | undefined>;
}

/** Features only give reasons; one decision with one counter says whether Stop holds. */
export interface StopCheck {
  id: string;
  feature: Feature;
  findReason(event: Event<"stop">, context: HookContext): StopAnswer | Promise<StopAnswer>;
}

/** A reason to hold, or a message for the case that the agent does stop. */
type StopAnswer = StopReason | Message | undefined;
