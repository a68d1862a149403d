/** The root agent's latest records in a running session's transcript. */
import { statOf } from "../../base/files.ts";
import { findLast, parseJsonLine, readTail } from "../../base/lines.ts";
import { timeOf } from "../message.ts";
import { dig } from "../payload.ts";

const PATIENCE_MS = 1000;
const POLL_MS = 10;
const TAIL_BYTES = 8 * 1024 * 1024;

/** Records are written in batches, a moment late. Each hook's start is one, with the time that its payload has. */
export async function awaitRecordsUpTo(transcript: string, payload: unknown): Promise<void> {
  const wanted = timeOf(payload);
  if (!wanted || !statOf(transcript)) return;
  const deadline = performance.now() + PATIENCE_MS;
  const written = () => findLast(transcript, (line) => timeOf(parseJsonLine(line))) ?? 0;
  while (written() < wanted && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Oldest first. Only lines that `marker` fits are parsed. */
export function latestRecords(transcript: string, marker: RegExp, bytes = TAIL_BYTES): unknown[] {
  return readTail(transcript, bytes).lines.filter((line) => marker.test(line)).map(parseJsonLine);
}

/** Subagents write to the same file. */
export function isRootRecord(record: unknown): boolean {
  return dig(record, "agentId") === undefined;
}
