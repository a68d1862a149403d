/** What the user is told of the failures in a hook's handlers. */
import { stateFolder } from "../base/env.ts";
import type { Event } from "../harness/event.ts";
import { parseChatCommand } from "../model/chat.ts";
import { whyConfined } from "../session/confinement.ts";
import type { HookRun } from "./dispatch.ts";
import type { OutgoingMessage } from "./messages.ts";
import { failureNotice } from "./wording.ts";

export function failureMessages(
  event: Event,
  failures: string[],
  isRefused: boolean,
  { harness, env }: HookRun,
): OutgoingMessage[] {
  const confinement = failures.length ? whyConfined(harness, env) : undefined;
  if (!confinement) return noticesOf(failures);
  // Every write to the store fails there, and nothing can be noted as said. So the cause is given only where it matters.
  const others = noticesOf(failures.filter((text) => !text.includes(stateFolder(env))));
  const isChatCommand = event.hook === "user-prompt-submit" && parseChatCommand(event.prompt) !== undefined;
  const matters = event.hook === "session-start" || isRefused || isChatCommand;
  return matters ? [{ to: "user", text: confinement }, ...others] : others;
}

function noticesOf(failures: string[]): OutgoingMessage[] {
  return [...new Set(failures)].map((text) => ({ to: "user", text: failureNotice(text), once: text }));
}
