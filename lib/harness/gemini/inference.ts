/** Gemini marks no subagent's call and announces no compression. Both are worked out here. */
import { statOf } from "../../base/files.ts";
import { readTail } from "../../base/lines.ts";
import type { Document } from "../../state/document.ts";
import { type Actor, compactionEvents, type Event } from "../event.ts";
import type { SessionDocuments } from "../parts/adapter.ts";
import { closeChild, findCaller, openChild } from "./callers.ts";
import { type GeminiNotes, NOTES } from "./notes.ts";

/** Searching this much again costs less than storing a new offset. */
const RESEARCHED_BYTES = 64 * 1024;
const SEARCH_LIMIT = 2 * 1024 * 1024;

export async function inferEvents(event: Event, documents: SessionDocuments): Promise<Event[]> {
  const document = documents("gemini.json", NOTES);
  const notes = document.readOrEmpty();
  switch (event.hook) {
    case "session-start": {
      const searched = event.transcript ? statOf(event.transcript)?.size ?? 0 : 0;
      if (searched > notes.searched) await document.update((notes) => notes.searched = searched);
      return [event];
    }
    case "user-prompt-submit":
      return [...await compressionEvents(event, document, notes), event];
    case "stop":
      // A spawn that was refused or cancelled has no event that closes it.
      if (notes.open.length) await document.update((notes) => notes.open = []);
      return [event];
    case "subagent-stop":
      return [{ ...event, actor: await callerOf(event, document, notes) }];
    case "pre-tool-use":
      if (event.call.kind === "spawn") {
        return [event, await openChild(event, event.call, document)];
      }
      return [{ ...event, actor: await callerOf(event, document, notes) }];
    case "post-tool-use": {
      const { call, result } = event;
      const known = call.kind === "spawn"
        ? { ...event, result: { ...result, endedChild: await closeChild(call, document) } }
        : { ...event, actor: await callerOf(event, document, notes) };
      if (known.actor.role !== "root") return [known];
      return [...await compressionEvents(event, document, notes), known];
    }
    default:
      return [event];
  }
}

async function callerOf(event: Event, document: Document<GeminiNotes>, { open }: GeminiNotes): Promise<Actor> {
  if (!open.length) return event.actor;
  return await document.update(({ open }) => findCaller(event, open));
}

async function compressionEvents(event: Event, document: Document<GeminiNotes>, notes: GeminiNotes): Promise<Event[]> {
  if (!event.transcript) return [];
  const { lines, offset } = readTail(event.transcript, SEARCH_LIMIT, notes.searched);
  const compressed = lines.some((line) => line.startsWith('{"$patch"') && line.includes('"removeIds"'));
  if (!compressed && Math.abs(offset - notes.searched) < RESEARCHED_BYTES) return [];
  return await claimSearch(event, document, notes, { offset, compressed });
}

/** Stores how far the search came. Of several hooks that found the same compression, one gets its events. */
async function claimSearch(
  event: Event,
  document: Document<GeminiNotes>,
  notes: GeminiNotes,
  { offset, compressed }: { offset: number; compressed: boolean },
): Promise<Event[]> {
  const first = await document.update((stored) => {
    const unclaimed = stored.searched === notes.searched;
    if (unclaimed) stored.searched = offset;
    return unclaimed;
  });
  if (!compressed || !first) return [];
  const { session, cwd, transcript, actor } = event;
  return [{ session, cwd, transcript, actor, hook: "pre-compact" }, ...compactionEvents(event)];
}
