/**
 * Work changes owner in two files, which no single write covers. So it is first copied to a parcel, and both owners
 * then write the same entry into their history: the old one as it lets go, the new one as it takes hold.
 * Whatever a crash interrupts, those entries say whether the parcel is void, still to be delivered, or spent.
 */
import * as z from "zod/mini";
import type { HistoryEntry } from "../../model/history.ts";
import { WORK, type Work } from "../../model/work.ts";
import { Session, sessionFolder } from "../../session/session.ts";
import { Document, type Format } from "../../state/document.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";

const parcelSchema = () =>
  z.object({
    to: z.string(),
    /** Its history ends in the entry that both owners write. */
    work: WORK.schema(),
  });

type Parcel = z.infer<ReturnType<typeof parcelSchema>>;

const PARCEL: Format<Parcel> = { version: 1, schema: parcelSchema };

export function parcelDocument({ project, id }: Session): Document<Parcel> {
  return new Document(project, `${sessionFolder(id)}/parcel${DOCUMENT_ENDING}`, PARCEL);
}

/** Work that `from` has let go of and that nobody has taken hold of. */
export function undeliveredWork(from: Session): Work | undefined {
  const parcel = parcelDocument(from).read();
  const entry = parcel?.work.history.at(-1);
  if (!parcel || !entry || !hasWritten(from, entry)) return;
  const to = Session.open(parcel.to, from.env);
  return to && hasWritten(to, entry) ? undefined : parcel.work;
}

function hasWritten({ workDocument }: Session, { at, text }: HistoryEntry): boolean {
  return workDocument.read()?.history.some((entry) => entry.at === at && entry.text === text) ?? false;
}
