/**
 * A held call has a short code. The user types it in chat, and that exact call then runs once. The code is only a name:
 * calls are compared by their SHA-256, as their text may hold a secret and is not stored.
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { randomId } from "../base/digest.ts";
import { pushBounded } from "../base/lists.ts";
import type { ToolCall } from "../harness/event.ts";
import type { HeldCall, SessionRecord } from "../session/record.ts";
import { format1Code } from "../session/record_migration.ts";

const CODE_LENGTH = 6;
const KEPT_CALLS = 20;

/** Whether a call may run, or else the code under which it waits. */
export type Admission = { mayRun: true } | { mayRun: false; code: string };

export function isAllowed(record: SessionRecord, call: ToolCall): boolean {
  return continuesAllowedCall(record, call) || findCall(record.allowed, call) !== undefined;
}

/** Uses up the user's permission for this call, or notes that the call waits for it. */
export function admit(record: SessionRecord, call: ToolCall): Admission {
  if (continuesAllowedCall(record, call)) return { mayRun: true };
  const permission = findCall(record.allowed, call);
  if (!permission) return { mayRun: false, code: hold(record, call) };
  record.allowed = record.allowed.filter((other) => other !== permission);
  if (call.id) record.lastAllowedCall = call.id;
  return { mayRun: true };
}

/** Allows the held call with that code, by default the latest. False if none is held. */
export function allow(record: SessionRecord, code: string): boolean {
  const held = code ? record.held.find((held) => held.code === code.toLowerCase()) : record.held.at(-1);
  if (!held) return false;
  record.held = record.held.filter((other) => other !== held);
  pushBounded(record.allowed, held, KEPT_CALLS);
  return true;
}

/** No harness reports the answer to its prompt. A call that was asked about and then runs must have been approved. */
export function wasAsked(record: SessionRecord, call: ToolCall): boolean {
  return findCall(record.held.filter(({ isAsked }) => isAsked), call) !== undefined;
}

export function noteAsked(record: SessionRecord, call: ToolCall, isAsked: boolean): void {
  const held = findCall(record.held, call);
  if (held) held.isAsked = isAsked || undefined;
}

/** Makes this the latest held call, and gives its code. A call that already waits keeps the code that it has. */
function hold(record: SessionRecord, call: ToolCall): string {
  const earlier = findCall(record.held, call);
  const code = earlier?.code ?? newCode(record);
  record.held = record.held.filter((other) => other !== earlier);
  pushBounded(record.held, { code, hash: hashOf(call) }, KEPT_CALLS);
  return code;
}

/** Random, so that nobody can craft a second call to get the code that the user was shown for the first. */
function newCode(record: SessionRecord): string {
  const code = randomId().slice(0, CODE_LENGTH);
  if (record.usedCodes.includes(code)) return newCode(record);
  record.usedCodes.push(code);
  return code;
}

function continuesAllowedCall(record: SessionRecord, call: ToolCall): boolean {
  return call.parentId !== undefined && record.lastAllowedCall === call.parentId;
}

function findCall(calls: HeldCall[], call: ToolCall): HeldCall | undefined {
  if (!calls.length) return undefined;
  const wanted = hashOf(call);
  return calls.find(({ code, hash }) => hash ? hash === wanted : code === format1Code(call));
}

export function hashOf(call: ToolCall): string {
  const text = JSON.stringify([call.name, call.cwd, contentOf(call)]);
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** All that the call does, without the model's description of it, which a retry may word differently. */
function contentOf(call: ToolCall): unknown {
  if (call.kind === "shell") return call.command.trim();
  if (call.kind !== "edit") return call.input;
  const input = { ...call.input, description: undefined, instruction: undefined };
  return [call.path, call.text, input];
}
