import { BelayError } from "../../base/errors.ts";
import { lstatOf, removeIfPresent } from "../../base/files.ts";
import { withLock } from "../../lock.ts";
import { isOpenGoal } from "../../model/goal.ts";
import { addHistory, emptyWork, hasOpenWork, HISTORY_LIMIT, type Work } from "../../model/work.ts";
import { type Session, sessionFolder } from "../../session/session.ts";
import { parcelDocument, undeliveredWork } from "./parcel.ts";
import { alreadyOwnsWork, handOverEntry, takenMeanwhile } from "./wording.ts";
import { readStored, supportingFiles, writeStored } from "./work_files.ts";

/** Moves the open cycle and goal of `from` to `to`. See `parcel.ts` for what keeps their owner single. */
export async function handOver(from: Session, to: Session): Promise<void> {
  const folder = sessionFolder(from.id);
  from.project.makeFolder(folder);
  await withLock(from.project.path(`${folder}/hand-over.lock`), async () => {
    const parcel = parcelDocument(from);
    const pack = (work: Work) => {
      const content = new TextEncoder().encode(parcel.serialize({ to: to.id, work }));
      writeStored(parcel.store, parcel.name, content);
      return work;
    };
    const stranded = undeliveredWork(from);
    const work = stranded ? pack(stranded) : await from.updateWork((stored) => letGo(stored, from, to, pack));
    copySupportingFiles(from, to, work);
    await to.updateWork((stored) => takeHold(stored, work, from));
    removeIfPresent(parcel.path);
  });
}

function letGo(stored: Work, from: Session, to: Session, pack: (work: Work) => Work): Work {
  if (!hasOpenWork(stored)) throw new BelayError(takenMeanwhile(stored.handedTo));
  addHistory(stored, "agent", handOverEntry(from, to));
  const work = pack(structuredClone(stored));
  const { closed, requests, history, goal } = stored;
  const left = { closed, requests, history, goal: isOpenGoal(goal) ? undefined : goal, handedTo: to.id };
  Object.assign(stored, emptyWork(), { cycle: undefined, paused: undefined }, left);
  return work;
}

function takeHold(stored: Work, work: Work, from: Session): void {
  if (hasOpenWork(stored)) throw new BelayError(alreadyOwnsWork(stored));
  const own = stored.history.filter((entry) =>
    !work.history.some(({ at, text }) => at === entry.at && text === entry.text)
  );
  Object.assign(stored, work, {
    cycle: work.cycle,
    goal: work.goal ?? stored.goal,
    paused: undefined,
    handedTo: undefined,
    requests: stored.requests,
    formerOwners: [...new Set([...work.formerOwners, from.id])],
    history: [...own, ...work.history].sort((a, b) => a.at - b.at).slice(-HISTORY_LIMIT),
  });
}

/** Sessions that were launched in different folders have a `.belay/` each. */
function copySupportingFiles({ project: source }: Session, { project: target }: Session, work: Work): void {
  if (source.root === target.root) return;
  const age = (path: string) => lstatOf(path)?.mtime?.getTime() ?? 0;
  for (const name of supportingFiles(source, work)) {
    const content = age(source.path(name)) > age(target.path(name)) && readStored(source, name);
    if (content) writeStored(target, name, content);
  }
}
