import { quickDigest } from "../../base/digest.ts";
import { lstatOf } from "../../base/files.ts";
import type { Work } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import { planName } from "../../state/names.ts";

/** The signature that was last checkpointed, and the session that this one was last told has its work. */
export const WORK_CURSOR = "checkpointed-work";
export const HEIR_CURSOR = "told:handed-to";

/** The cycle's place, then a digest of the rest that a checkpoint should keep up with. Empty without any work. */
export function signature(session: Session, { cycle, closed, goal, ledger }: Work): string {
  if (!cycle && !closed && !goal) return "";
  const names = cycle ? [planName(cycle.id), "receipts"] : [];
  const times = names.map((name) => lstatOf(session.project.path(name))?.mtime?.getTime());
  const place = cycle ? `${cycle.id}:${cycle.moves}:${cycle.phase}` : closed?.id ?? "";
  return `${place} ${quickDigest(JSON.stringify([goal, ledger.length, times]))}`;
}
