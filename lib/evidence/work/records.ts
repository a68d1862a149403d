/** Keeps each closed cycle and goal, with its diff, for `belay report`. No gate reads these files. */
import { BelayError } from "../../base/errors.ts";
import type { StartingPoint } from "../../model/starting_point.ts";
import { type FileDiff, type WorkRecord, workRecordSchema } from "../../model/work_record.ts";
import type { Session } from "../../session/session.ts";
import { Document, type Format } from "../../state/document.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import { evidenceFor, type EvidenceReader } from "../evidence.ts";
import { fileDiffs } from "./file_diffs.ts";
import { changesOf } from "./starting_point.ts";

const WORK_RECORD: Format<WorkRecord> = { version: 1, schema: workRecordSchema };

/** Where a cycle or goal made its change. */
interface ChangeOrigin {
  root: string;
  start?: StartingPoint;
}

export function workRecordDocument({ project }: Session, id: string): Document<WorkRecord> {
  return new Document(project, `records/${id}${DOCUMENT_ENDING}`, WORK_RECORD);
}

/** The present tree against the baseline, or `undefined` if that is gone. */
export async function diffsSince(
  reader: EvidenceReader,
  { root, start }: ChangeOrigin,
): Promise<FileDiff[] | undefined> {
  const changes = await changesOf(evidenceFor(reader, root), start);
  return changes && await fileDiffs(changes);
}

/** Stores work that has just closed. `opened` describes it as it was before that. */
export async function keepRecord(reader: EvidenceReader, opened: WorkRecord, origin?: ChangeOrigin): Promise<void> {
  const { session } = reader;
  const { history, closed, goal } = session.work();
  const closing = history.findLast(({ work, detail }) => work === opened.id && detail?.kind === "closed");
  if (closing?.detail?.kind !== "closed") return;
  const { outcome, open, settled } = closing.detail;
  const notes = (opened.subject === "goal" ? goal : closed)?.notes ?? [];
  try {
    const files = origin && await diffsSince(reader, origin);
    const isJudged = origin && (outcome === "verified" || outcome === "qualified");
    const source = isJudged ? (await evidenceFor(reader, origin.root).status()).source : undefined;
    const record = { ...opened, endedAt: closing.at, outcome, source, open, settled, notes, files };
    // A restore can reopen a cycle, which then closes a second time.
    await workRecordDocument(session, opened.id).update((stored) => void Object.assign(stored, record), () => record);
  } catch (error) {
    // The work is closed, and must not look as if that had failed. Its report says that the diff is missing.
    if (!(error instanceof BelayError)) throw error;
  }
}
