import type { Event } from "../../harness/event.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import { remedyFor } from "../../session/session.ts";
import { StateError } from "../../state/store.ts";

export function unreadableWork(error: unknown, event: Event, { belay }: HookContext): Verdict {
  if (!(error instanceof StateError)) throw error;
  const text = `${error.message} No gate passes until that is mended: run \`${belay} ${remedyFor(error)}\`.`;
  // Each Stop that this lets go must say so.
  return notify(text, event.hook === "stop" ? {} : { once: error.message });
}
