import { digest } from "../../base/digest.ts";
import { actorKey, type Event } from "../../harness/event.ts";

/** The same before and after a shell call, also in a harness whose calls have no id. */
export function callKey({ call, actor }: Event<"pre-tool-use" | "post-tool-use">): string {
  return call.kind === "shell" ? digest(JSON.stringify([actorKey(actor), call.id, call.command])) : "";
}
