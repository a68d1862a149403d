/** Asks git which commits a command takes the last ref from, and whose they are. */
import type { Env } from "../../../base/env.ts";
import { Authorship } from "../authorship.ts";
import type { GuardContext } from "../context.ts";
import type { GitCall } from "./call.ts";
import { isInHistory } from "./contents.ts";
import { refsAfter } from "./ref_moves.ts";
import { type RefChange, type Refs, REMOTES, shortName } from "./refs.ts";

export interface Commit {
  id: string;
  email: string;
  author: string;
  /** In seconds. Rebasing and amending leave it as it is. */
  writtenAt: string;
  subject: string;
}

export interface CommitLoss extends RefChange {
  branch: string;
  commits: Commit[];
}

/** Commits that no branch, tag or remote has afterwards, in any form, and that the session did not write. */
export async function findLostCommits(calls: GitCall[], context: GuardContext): Promise<CommitLoss | undefined> {
  const authorship = new Authorship(context.session);
  for (const { change, refs } of await changesBy(calls, context.env)) {
    const kept = [...refs.tipsBelow("refs/"), ...refs.absorbed];
    // A forced push replaces an earlier form of one's own branch. `remote-history` looks after other people's commits.
    if (change.ref.startsWith(REMOTES) && refs.tipOf(change.ref)) continue;
    const dropped = await droppedBy(change, kept, refs);
    const commits = dropped.filter((commit) => !isSessionCommit(commit, refs.folder, authorship));
    if (commits.length > 0) return { ...change, branch: shortName(change.ref), commits };
  }
}

/** Other people's commits that a push takes off the remote. */
export async function findOthersCommits(calls: GitCall[], env: Env): Promise<CommitLoss | undefined> {
  for (const { change, refs } of await changesBy(calls, env)) {
    if (!change.ref.startsWith(REMOTES)) continue;
    const dropped = await droppedBy(change, refs.tipsBelow(REMOTES), refs);
    if (dropped.length === 0) continue;
    const identity = await identityOf(refs);
    const commits = dropped.filter(({ email, author }) =>
      ![email, author].some((word) => identity.has(word.toLowerCase()))
    );
    if (commits.length > 0) return { ...change, branch: shortName(change.ref), commits };
  }
}

async function changesBy(calls: GitCall[], env: Env): Promise<{ change: RefChange; refs: Refs }[]> {
  return (await refsAfter(calls, env)).flatMap((refs) => refs.changes.map((change) => ({ change, refs })));
}

/** The commits that only the old tip has, unless they were rebased, picked or squashed into a branch that stays. */
async function droppedBy({ ref, oldTip }: RefChange, kept: string[], refs: Refs): Promise<Commit[]> {
  const unreachable = await commitsOnlyIn([oldTip], kept, refs);
  if (unreachable.length === 0) return [];
  const successors = [refs.tipOf(ref), ...refs.mainTips()].filter((tip): tip is string => kept.includes(tip ?? ""));
  if (await isInHistory(oldTip, successors, refs)) return [];
  const copies = new Set((await commitsOnlyIn(successors, [oldTip], refs)).map(signatureOf));
  return unreachable.filter((commit) => !copies.has(signatureOf(commit)));
}

async function commitsOnlyIn(tips: string[], others: string[], refs: Refs): Promise<Commit[]> {
  const lines = tips.length > 0 ? await refs.onlyIn(tips, others, "%H%x00%ae%x00%an%x00%at%x00%s") : [];
  return lines.map((line) => {
    const [id = "", email = "", author = "", writtenAt = "", subject = ""] = line.split("\0");
    return { id, email, author, writtenAt, subject };
  });
}

function signatureOf({ email, writtenAt, subject }: Commit): string {
  return JSON.stringify([email, writtenAt, subject]);
}

/** The user's name and address. Where git has none, those of the author of the commit that is checked out. */
async function identityOf(refs: Refs): Promise<Set<string>> {
  const settings = await refs.ask("config", "--get-regexp", "^user\\.(name|email)$");
  const stated = settings.map((line) => line.slice(line.indexOf(" ") + 1));
  const words = stated.length > 0 ? stated : await refs.ask("rev-list", "--max-count=1", "--format=%ae", "HEAD", "--");
  return new Set(words.map((word) => word.toLowerCase()));
}

/** A commit's date has whole seconds, so the time of its file must agree. A rebase gives an old commit a new file. */
function isSessionCommit({ id, writtenAt }: Commit, folder: string, authorship: Authorship): boolean {
  return authorship.storedObject(id, folder) && authorship.wasActive(Number(writtenAt) * 1000, 1000);
}
