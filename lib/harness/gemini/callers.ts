import { parseJsonLine, readTail } from "../../base/lines.ts";
import { type Actor, type Event, ROOT, type ToolCall } from "../event.ts";
import { dig, listAt, textAt } from "../payload.ts";

/** A subagent whose `invoke_agent` call has not returned. */
export interface OpenChild {
  id: string;
  type?: string;
  /** The start of its prompt. */
  prompt: string;
}

const TAIL_BYTES = 1024 * 1024;

/** Who made a call while subagents run. The parent's own calls stand in its transcript before they run. */
export function findCaller(event: Event, open: OpenChild[]): Actor {
  if ("call" in event && event.transcript && isLatestCall(event.transcript, event.call)) return ROOT;
  const child = open.at(-1);
  return child ? { role: "child", id: child.id, type: child.type } : { role: "unknown" };
}

function isLatestCall(transcript: string, call: ToolCall): boolean {
  const line = readTail(transcript, TAIL_BYTES).lines.findLast((line) => line.includes('"toolCalls":'));
  return listAt(parseJsonLine(line ?? ""), "toolCalls").some((recorded) =>
    textAt(recorded, "name") === call.name && JSON.stringify(dig(recorded, "args")) === JSON.stringify(call.input)
  );
}
