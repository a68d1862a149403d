/** The ways to get a baseline. None runs the project's code, or writes to its tree or its git. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { quoted } from "../../base/text.ts";
import type { Baseline } from "../../model/baseline.ts";
import { headCommit } from "../../tree/changed.ts";
import { differingPaths, type FileIds, filesInIndex, type Source } from "../../tree/source.ts";
import { survey } from "../../tree/survey.ts";
import { sourceOf, type Tree } from "../tree.ts";
import { askForWords, CommitReader, isRepositoryTop } from "./commits.ts";
import { type BaselineSnapshot, keepSnapshot, objectPath } from "./snapshots.ts";

/** How long a baseline is kept: that of one of the user's prompts, and that of a cycle or a goal. */
export const KEPT_DAYS = { turn: 7, work: 180 };

/** Of a larger file only the id is kept. That tells whether it changed, but cannot put it back. */
const MAX_FILE_BYTES = 20 * 2 ** 20;
const MOST_TIPS = 100;

export interface BaselineOptions {
  lasts?: keyof typeof KEPT_DAYS;
  /** The tree, if the caller has just read it. */
  source?: Source;
}

/** The tree as it is now. Only what its commit lacks is stored, in `tree.cache`. */
export async function takeBaseline(tree: Tree, { lasts = "work", source }: BaselineOptions = {}): Promise<Baseline> {
  const { root, env } = tree;
  const commit = isRepositoryTop(root) ? await headCommit(root, env) : undefined;
  const [read, committed, branches] = await Promise.all([
    source ?? sourceOf(tree),
    new CommitReader(root, env).files(commit),
    branchesOf(root, env),
  ]);
  const files = differencesFrom(committed, await read.files());
  const snapshot = await keepSnapshot(tree, KEPT_DAYS[lasts], async (shadow, objects) => {
    const lacking = [...files].filter(([, id]) => id && !lstatOf(objectPath(objects, id))).map(([path]) => path);
    const { present } = await survey(root, lacking, { maxFileBytes: MAX_FILE_BYTES });
    if (present.size > 0) {
      await shadow.run(["update-index", "--add", "--remove", "-z", "--stdin"], { input: [...present.keys()] });
      // A file may have changed since it was hashed.
      const stored = filesInIndex(await shadow.records(["ls-files", "--stage", "-z"]));
      for (const [path, id] of stored) files.set(path, id);
    }
    return { files: Object.fromEntries(files), ...branches };
  });
  return { commit, snapshot, takenAt: Date.now() };
}

/** The commit at which the checked-out history left that of `ref`. It stores nothing. */
export async function baselineAtRef(root: string, ref: string, env: Env): Promise<Baseline> {
  if (!isRepositoryTop(root)) throw new BelayError(`${root} is not the top of a git repository.`);
  const named = ["--quiet", "--verify", "--end-of-options", `${ref}^{commit}`];
  const [tip] = await askForWords(root, ["rev-parse", ...named], env);
  if (!tip) throw new BelayError(`This repository has no commit ${quoted(ref)}. Check its spelling, or fetch it.`);
  const [commit] = await askForWords(root, ["merge-base", tip, "HEAD"], env);
  if (commit) return { commit };
  throw new BelayError(
    `${quoted(ref)} and HEAD have no commit in common. If the clone is shallow, run \`git fetch --unshallow\`.`,
  );
}

/** The entries of a snapshot that turn `committed` into `files`. */
export function differencesFrom(committed: FileIds, files: FileIds): FileIds {
  return new Map(differingPaths(committed, files).map((path) => [path, files.get(path) ?? ""]));
}

async function branchesOf(root: string, env: Env): Promise<Pick<BaselineSnapshot, "branch" | "tips">> {
  if (!isRepositoryTop(root)) return { tips: [] };
  const latest = ["--sort=-committerdate", `--count=${MOST_TIPS}`, "--format=%(objectname)", "refs/heads"];
  const [[branch], tips] = await Promise.all([
    askForWords(root, ["symbolic-ref", "--quiet", "HEAD"], env),
    askForWords(root, ["for-each-ref", ...latest], env),
  ]);
  return { branch, tips };
}
