/** What Copilot CLI's payloads leave unsaid: who wrote a prompt, what a Stop can still do, and when a compaction starts. */
import * as z from "zod/mini";
import { statOf } from "../../base/files.ts";
import { findLast, parseJsonLine } from "../../base/lines.ts";
import type { Document, Format } from "../../state/document.ts";
import { compactionEvents, type Event } from "../event.ts";
import type { SessionDocuments } from "../parts/adapter.ts";
import { dig, textAt } from "../payload.ts";
import { BACKGROUND_RECORDS, backgroundWork } from "./background.ts";
import { awaitRecordsUpTo, isRootRecord, latestRecords } from "./transcript.ts";

/** After so many continuations in a row, Copilot CLI ends the turn whatever a hook says. */
export const MOST_HOLDS = 8;
const STOP_HOOKS = /^\{"type":"hook\.(?:start|end)".{0,100}"hookType":"agentStop"/;
const COMPACTION = /^\{"type":"session\.compaction_(?:start|complete)"/;
/** A continuation follows the hold that caused it closely. */
const CONTINUATION_BYTES = 256 * 1024;

interface Notes {
  /** The size of the transcript at a PreCompact whose compaction has not been seen to start. */
  compactingFrom?: number;
}

const NOTES: Format<Notes> = { version: 1, schema: () => z.object({ compactingFrom: z.optional(z.number()) }) };

export async function inferEvents(event: Event, documents: SessionDocuments, payload: unknown): Promise<Event[]> {
  const { transcript } = event;
  if (!transcript || event.actor.role !== "root") return [event];
  const notes = documents("copilot.json", NOTES);
  switch (event.hook) {
    case "pre-compact":
      await notes.update((stored) => stored.compactingFrom = statOf(transcript)?.size ?? 0);
      return [event];
    case "user-prompt-submit": {
      await awaitRecordsUpTo(transcript, payload);
      const fromPerson = event.fromPerson && !isContinuation(event.prompt, transcript);
      return [...await afterCompaction(event, transcript, notes), { ...event, fromPerson }];
    }
    case "post-tool-use":
      if (notes.readOrEmpty().compactingFrom === undefined) return [event];
      await awaitRecordsUpTo(transcript, payload);
      return [...await afterCompaction(event, transcript, notes), event];
    case "stop": {
      await awaitRecordsUpTo(transcript, payload);
      const records = latestRecords(transcript, new RegExp(`${STOP_HOOKS.source}|${BACKGROUND_RECORDS.source}`));
      return [{ ...event, background: backgroundWork(records), cannotHold: holdsInARow(records) >= MOST_HOLDS }];
    }
    default:
      return [event];
  }
}

/** Whether a Stop hook, Belay's or any other, gave this prompt as its reason to go on. */
function isContinuation(prompt: string, transcript: string): boolean {
  return latestRecords(transcript, STOP_HOOKS, CONTINUATION_BYTES)
    .some((record) => textAt(record, "data", "output", "reason")?.trim() === prompt.trim());
}

/** Each Stop that a hold led to has `stop_hook_active`, the present one included. */
function holdsInARow(records: unknown[]): number {
  const stops = records.filter(isRootRecord).flatMap((record) =>
    dig(record, "data", "input", "stop_hook_active") ?? []
  );
  return stops.length - 1 - stops.lastIndexOf(false);
}

/**
 * A compaction runs beside the turn, and no event follows it. It sums up what was said before its start, so what a hook
 * says from then on is kept. Of the hooks that see the start, one gets the events.
 */
async function afterCompaction(event: Event, transcript: string, notes: Document<Notes>): Promise<Event[]> {
  const from = notes.readOrEmpty().compactingFrom;
  if (from === undefined || !findLast(transcript, showsCompaction, from)) return [];
  const isFirst = await notes.update((stored) => {
    const isUnclaimed = stored.compactingFrom === from;
    if (isUnclaimed) stored.compactingFrom = undefined;
    return isUnclaimed;
  });
  return isFirst ? compactionEvents(event) : [];
}

/** The start of a manual one is recorded before its PreCompact, so there the end shows it. */
function showsCompaction(line: string): true | undefined {
  return COMPACTION.test(line) && isRootRecord(parseJsonLine(line)) || undefined;
}
