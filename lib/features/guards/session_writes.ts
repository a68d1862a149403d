/** A log of how each file stood just before one of the session's calls wrote to it. */
import * as z from "zod/mini";
import { type Session, sessionFolder } from "../../session/session.ts";
import type { Format } from "../../state/document.ts";
import { Journal } from "../../state/journal.ts";

const sessionWriteSchema = () =>
  z.object({
    path: z.string(),
    /** When the file that was there had last changed. Absent if the call made a new one. */
    foundChangedAt: z.optional(z.number()),
  });

export type SessionWrite = z.infer<ReturnType<typeof sessionWriteSchema>>;

const SESSION_WRITE: Format<SessionWrite> = { version: 1, schema: sessionWriteSchema };

export function sessionWrites(session: Session): Journal<SessionWrite> {
  return new Journal(session.home, `${sessionFolder(session.id)}/writes.jsonl`, SESSION_WRITE);
}
