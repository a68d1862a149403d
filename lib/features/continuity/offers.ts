import { isInside } from "../../base/folders.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { hasOpenWork, type Work } from "../../model/work.ts";
import { possiblyBusySessions } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import { StateError } from "../../state/store.ts";
import { undeliveredWork } from "./parcel.ts";

/** A cycle or goal that another session left open. */
export interface Offer {
  from: Session;
  /** Absent if its file is gone, and only a checkpoint can say what it was. */
  work?: Work;
  /** It concerns the working tree that the asking session is in, not another worktree of the repository. */
  isHere: boolean;
}

/** What came of `belay resume`. */
export interface Resumed {
  work: Work;
  /** The former owner, unless the work was the session's own. */
  from?: Session;
  /** The checkpoint from which a deleted `.belay/` came back. */
  revivedFrom?: Checkpoint;
  /** Other open work that was left where it is. */
  others: Offer[];
}

/** What `session` could take over, the last session to start first. Only sessions that the home store knows count. */
export function offersTo(session: Session, cwd: string, latest?: number): Offer[] {
  return [...possiblyBusySessions(session.record.launchFolder, session.env, latest)].flatMap((from) => {
    const offer = from.id === session.id ? undefined : offerOf(from);
    const root = offer?.work?.cycle?.root ?? offer?.work?.goal?.root;
    const isHere = from.root() === session.root() || root === session.root() ||
      (root !== undefined && root !== from.root() && isInside(root, cwd));
    return offer ? [{ ...offer, isHere }] : [];
  });
}

function offerOf(from: Session): Omit<Offer, "isHere"> | undefined {
  try {
    const stored = from.workDocument.read();
    if (!stored) return from.record.hasWork ? { from } : undefined;
    const work = undeliveredWork(from) ?? (hasOpenWork(stored) ? stored : undefined);
    return work ? { from, work } : undefined;
  } catch (error) {
    // One session's damaged state is no reason to withhold the others'.
    if (error instanceof StateError) return undefined;
    throw error;
  }
}
