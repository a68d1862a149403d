/** No harness says who wrote a prompt, so Belay remembers the ones that it knows a machine will send. */
import { digest } from "../base/digest.ts";
import { pushBounded } from "../base/lists.ts";
import type { Event } from "../harness/event.ts";
import { parseChatCommand } from "../model/chat.ts";
import type { SessionRecord } from "../session/record.ts";

/** Only the first line can hold a chat command, and it survives whatever a harness appends. */
function fingerprint(prompt: string): string {
  return digest(prompt.trimStart().slice(0, 500).split(/[\r\n]/, 1)[0]?.trim() ?? "");
}

export function expectMachinePrompt(record: SessionRecord, prompt: string): void {
  const print = fingerprint(prompt);
  if (!record.machinePrompts.includes(print)) pushBounded(record.machinePrompts, print, 200);
}

/** `event`, but not from a person if it is a continuation that Belay emitted or a prompt that the agent scheduled. */
export function withTrueAuthor(event: Event<"user-prompt-submit">, { machinePrompts }: SessionRecord): Event {
  if (!event.fromPerson || !machinePrompts.length) return event;
  // Gemini joins the reasons of all hooks that held a stop, so ours may stand further down.
  const further = parseChatCommand(event.prompt) ? [] : event.prompt.match(/^Belay.*/gm)?.slice(0, 5) ?? [];
  return {
    ...event,
    fromPerson: ![event.prompt, ...further].some((text) => machinePrompts.includes(fingerprint(text))),
  };
}
