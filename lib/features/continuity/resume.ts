import { BelayError, isWriteDenied } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Settings } from "../../settings/load.ts";
import { emptyWork, hasOpenWork } from "../../model/work.ts";
import { leaveRequest } from "../../session/requests.ts";
import type { Session } from "../../session/session.ts";
import { handOver } from "./hand_over.ts";
import { offersTo, type Resumed } from "./offers.ts";
import { reviveWork } from "./revive.ts";
import { treeFor, vaultOf } from "./trees.ts";
import { alreadyOwnsWork, lostForGood, nothingToResume } from "./wording.ts";

export interface ResumeRequest {
  /** The session to take over from, or the start of its id. By default, the latest with open work in this tree. */
  from?: string;
  cwd: string;
  settings: Settings;
  /** The command that gives up lost state. */
  reset: string;
}

/** Gives `undefined` where a sandbox forbids the hand-over, which the hook after the command then does. */
export async function resumeOrDefer(session: Session, request: ResumeRequest): Promise<Resumed | undefined> {
  try {
    return await resumeWork(session, request);
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
    await leaveRequest(session, "resume", request.from ? { from: request.from } : {});
  }
}

/** Brings back the session's own work if that was deleted, and otherwise takes over another session's. */
export async function resumeWork(session: Session, request: ResumeRequest): Promise<Resumed> {
  const offers = offersTo(session, request.cwd);
  const wanted = offers.filter(({ from, isHere }) => request.from ? from.id.startsWith(request.from) : isHere);
  const ownRevival = session.record.hasWork || wanted.length === 0 ? await revive(session, request) : undefined;
  const own = session.workDocument.read() ?? emptyWork();
  if (session.record.hasWork && !lstatOf(session.workDocument.path)) throw new BelayError(lostForGood(request.reset));
  if (hasOpenWork(own)) {
    const isOwn = (id: string) => id.startsWith(request.from ?? "");
    if (![session.id, ...own.formerOwners].some(isOwn)) throw new BelayError(alreadyOwnsWork(own));
    return { work: own, revivedFrom: ownRevival, others: [] };
  }
  for (const offer of wanted) {
    const revivedFrom = offer.work ? undefined : await revive(offer.from, request);
    const work = offer.work ?? offer.from.workDocument.read();
    if (!work || !hasOpenWork(work)) continue;
    await handOver(offer.from, session);
    return { work: session.work(), from: offer.from, revivedFrom, others: wanted.filter((other) => other !== offer) };
  }
  throw new BelayError(nothingToResume(request.from, offers));
}

function revive(session: Session, { cwd, settings }: ResumeRequest): Promise<Checkpoint | undefined> {
  const { env, record } = session;
  const roots = new Set([record.launchFolder, cwd].flatMap((folder) => treeFor(folder, session, env) ?? []));
  return reviveWork(session, [...roots].map((root) => vaultOf(root, env, settings)));
}
