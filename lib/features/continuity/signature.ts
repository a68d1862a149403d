import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import { lstatOf } from "../../base/files.ts";
import type { Work } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import type { SessionState } from "../../session/state.ts";
import { planName } from "../../state/names.ts";

const signatureSchema = () =>
  z.object({
    /** Where the cycle stands. */
    place: z.string(),
    /** A digest of the rest that a checkpoint should keep up with. Empty without any work. */
    content: z.string(),
  });
type WorkSignature = z.infer<ReturnType<typeof signatureSchema>>;

export const CHECKPOINTED_WORK: SessionState<WorkSignature> = {
  name: "continuity.checkpointed-work",
  lasts: "session",
  schema: signatureSchema,
};

const NO_WORK: WorkSignature = { place: "", content: "" };

export function signature(session: Session, { cycle, closed, goal, ledger }: Work): WorkSignature {
  if (!cycle && !closed && !goal) return NO_WORK;
  const names = cycle ? [planName(cycle.id), "receipts"] : [];
  const times = names.map((name) => lstatOf(session.project.path(name))?.mtime?.getTime());
  const place = cycle ? `${cycle.id}:${cycle.moves}:${cycle.phase}` : closed?.id ?? "";
  return { place, content: digest(JSON.stringify([goal, ledger.length, times])) };
}

export function hasChangedSinceCheckpoint(session: Session, work: Work): boolean {
  const before = session.get(CHECKPOINTED_WORK) ?? NO_WORK;
  const now = signature(session, work);
  return now.place !== before.place || now.content !== before.content;
}
