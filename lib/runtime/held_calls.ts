/** A held call has a short code. The user types it in chat, and that exact call then runs once. */
import { digest } from "../base/digest.ts";
import { pushBounded } from "../base/lists.ts";
import type { ToolCall } from "../harness/event.ts";
import type { SessionRecord } from "../model/session_record.ts";

const LAST_ALLOWED = "allowed-call";

export function codeOf(call: ToolCall): string {
  // A retry may describe the same command in other words.
  const what = call.kind === "shell" ? call.command.trim() : call.kind === "edit" ? [call.path, call.text] : call.input;
  return digest(JSON.stringify([call.name, call.cwd, what])).slice(-6);
}

function continuesAllowedCall(record: SessionRecord, call: ToolCall): boolean {
  return call.parentId !== undefined && record.cursors[LAST_ALLOWED] === call.parentId;
}

export function isAllowed(record: SessionRecord, call: ToolCall): boolean {
  return continuesAllowedCall(record, call) || record.allowed.includes(codeOf(call));
}

/** Uses up the user's permission for this call, or notes that the call waits for it. True if it may run. */
export function admit(record: SessionRecord, call: ToolCall): boolean {
  if (continuesAllowedCall(record, call)) return true;
  const code = codeOf(call);
  const allowed = record.allowed.includes(code);
  record.allowed = record.allowed.filter((other) => other !== code);
  record.held = record.held.filter((other) => other !== code);
  if (!allowed) pushBounded(record.held, code, 20);
  else if (call.id) record.cursors[LAST_ALLOWED] = call.id;
  return allowed;
}

/** Allows the held call with that code, by default the latest. Gives the code, or `undefined` if none is held. */
export function allow(record: SessionRecord, wanted: string): string | undefined {
  const code = wanted ? record.held.find((code) => code === wanted.toLowerCase()) : record.held.at(-1);
  if (!code) return undefined;
  record.held = record.held.filter((other) => other !== code);
  pushBounded(record.allowed, code, 20);
  return code;
}
