/** Which commits reached the tree since its baseline without being part of the work. */
import type { Env } from "../../base/env.ts";
import { lstatOf } from "../../base/files.ts";
import { askGit, inRepository, runGit } from "../../base/git.ts";
import { findRepository } from "../../base/repository.ts";
import { askForWords } from "./commits.ts";
import type { BaselineSnapshot } from "./snapshots.ts";

/** The change between two commits. Without `from`, all of `to` is new. */
export interface Arrival {
  from?: string;
  to: string;
}

interface LoggedCommit {
  id: string;
  parents: string[];
  /** Those of its author and its committer. */
  emails: string[];
}

/** How the reflog describes a step that made a commit, rather than moving to one. A pull's entry can hold a URL. */
const MAKES_COMMIT =
  /^(?:commit|cherry-pick|revert|am)\b|^(?:[^:]|:\S)*\((?:pick|reword|edit|squash|fixup|continue)\):|: Merge made by/;
const REFLOG_ENTRIES = 5000;

/** The changes that move a baseline which was taken at `start`, in the order in which to apply them. */
export async function arrivalsSince(
  root: string,
  start: string,
  snapshot: BaselineSnapshot,
  env: Env,
): Promise<Arrival[]> {
  // The files of a merge are in the tree before it is committed.
  const heads = await askForWords(root, ["rev-list", "--no-walk", "--ignore-missing", "HEAD", "MERGE_HEAD", "--"], env);
  if (heads.every((head) => head === start)) return [];
  const mergeBase = async (ids: string[]) => (await askForWords(root, ["merge-base", ...ids], env))[0];
  const [branch] = await askForWords(root, ["symbolic-ref", "--quiet", "HEAD"], env);
  const commits = await commitsBetween(root, start, heads, env);
  const own = await ownCommits(root, commits, { heads, older: [start, ...snapshot.tips] }, env);

  const arrivals: Arrival[] = [];
  // After a switch of branch, what only the earlier branch had is not something that the work removed.
  const hasSwitched = branch !== snapshot.branch && !isRebasing(root);
  const shared = hasSwitched ? await mergeBase([start, ...heads]) : undefined;
  if (shared && shared !== start) arrivals.push({ from: start, to: shared });

  const afterOwn = new Set(own);
  for (const { id, parents } of commits) if (parents.some((parent) => afterOwn.has(parent))) afterOwn.add(id);
  // History with nothing of the work in it arrives in one step, however long it is.
  const apart = commits.filter(({ id }) => !afterOwn.has(id));
  const inner = new Set(apart.flatMap(({ parents }) => parents));
  const reached = [start];
  for (const { id } of apart.filter(({ id }) => !inner.has(id))) {
    arrivals.push({ from: await mergeBase([id, ...reached]), to: id });
    reached.push(id);
  }
  const onTop = commits.filter(({ id, parents }) => afterOwn.has(id) && !own.has(id) && parents.length === 1);
  return arrivals.concat(onTop.map(({ id, parents }) => ({ from: parents[0], to: id })));
}

/** A rebase leaves its branch only to come back to it. */
function isRebasing(root: string): boolean {
  const gitDir = findRepository(root)?.gitDir;
  return ["rebase-merge", "rebase-apply"].some((folder) => lstatOf(`${gitDir}/${folder}`));
}

/** Parents first. */
async function commitsBetween(root: string, start: string, heads: string[], env: Env): Promise<LoggedCommit[]> {
  const order = ["--topo-order", "--reverse", "--format=%H%x00%P%x00%ae%x00%ce"];
  const log = await askGit(root, ["rev-list", ...order, ...heads, `^${start}`, "--"], env);
  return log.split("\n").filter((line) => line.includes("\0")).map((line) => {
    const [id = "", parents = "", ...emails] = line.split("\0");
    return { id, parents: parents.split(" ").filter(Boolean), emails };
  });
}

/**
 * The reflog decides, as an address cannot: the agent commits under the user's, and so does the user elsewhere.
 * Where it is silent, as about a worktree that was removed, a new commit that no remote has is the work's.
 */
async function ownCommits(
  root: string,
  commits: LoggedCommit[],
  { heads, older }: { heads: string[]; older: string[] },
  env: Env,
): Promise<Set<string>> {
  const notIn = async (refs: string[]) =>
    new Set(await askForWords(root, ["rev-list", "--ignore-missing", ...heads, "--not", ...older, ...refs, "--"], env));
  const [isNew, isLocal, madeHere, [email]] = await Promise.all([
    notIn([]),
    notIn(["--remotes", "FETCH_HEAD"]),
    madeInClone(root, env),
    askForWords(root, ["config", "user.email"], env),
  ]);
  const isOwn = ({ id, emails }: LoggedCommit) => {
    if (!isNew.has(id)) return false;
    if (madeHere?.has(id)) return true;
    if (email && !emails.includes(email)) return false;
    return !madeHere || isLocal.has(id);
  };
  return new Set(commits.filter(isOwn).map(({ id }) => id));
}

/** The commits that were made in this clone. `undefined` if it keeps no reflog. */
async function madeInClone(root: string, env: Env): Promise<Set<string> | undefined> {
  const args = ["log", "--walk-reflogs", "--ignore-missing", `--max-count=${REFLOG_ENTRIES}`, "--format=%H %gs"];
  const log = new TextDecoder().decode(await runGit([...args, "HEAD", "--branches", "--"], inRepository(root, env)));
  const entries = [...log.matchAll(/^(\w+) (.*)$/gm)];
  if (entries.length === 0) return undefined;
  return new Set(entries.filter(([, , step = ""]) => MAKES_COMMIT.test(step)).map(([, id = ""]) => id));
}
