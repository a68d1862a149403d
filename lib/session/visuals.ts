import * as z from "zod/mini";
import type { Document, Format } from "../state/document.ts";
import type { Session } from "./session.ts";

const visualEventSchema = () =>
  z.object({
    kind: z.enum(["edit", "observation"]),
    /** The edited file, relative to the working tree, or the tool that looked. */
    subject: z.string(),
    at: z.number(),
  });
export type VisualEvent = z.infer<ReturnType<typeof visualEventSchema>>;

const visualsSchema = () =>
  z.object({
    /** Edits of visual files, and the uses of tools that show the result, oldest first. */
    events: z._default(z.array(visualEventSchema()), []),
  });
export type Visuals = z.infer<ReturnType<typeof visualsSchema>>;

const VISUALS: Format<Visuals> = { version: 1, schema: visualsSchema };

export function visualsDocument(session: Session): Document<Visuals> {
  return session.document("visuals.json", VISUALS);
}

export function editsSinceLastLook(events: VisualEvent[]): VisualEvent[] {
  return events.slice(events.findLastIndex((event) => event.kind === "observation") + 1);
}

/** The visual files, relative to the working tree, that were edited after `since` with no later look at anything. */
export function unseenVisualEdits(session: Session, since = 0): string[] {
  const edits = editsSinceLastLook(visualsDocument(session).read()?.events ?? []);
  return edits.filter(({ at }) => at >= since).map(({ subject }) => subject);
}
