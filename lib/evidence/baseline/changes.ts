/** What the work changed: the present tree against its baseline. It runs no project code, so hooks can ask. */
import { ifPresent, lstatOf } from "../../base/files.ts";
import { GitExitError } from "../../base/git.ts";
import { once } from "../../base/once.ts";
import type { Baseline } from "../../model/baseline.ts";
import { differingPaths, type FileIds, setFile, type Source } from "../../tree/source.ts";
import { sourceOf, type Tree, treeDocument } from "../tree.ts";
import { type Arrival, arrivalsSince } from "./arrivals.ts";
import { CommitReader, isRepositoryTop } from "./commits.ts";
import { BaselineContents } from "./contents.ts";
import { LostBaselineError, readSnapshot } from "./snapshots.ts";

export interface ChangedFile {
  path: string;
  status: "added" | "changed" | "removed";
  /** Its text, or a link's target. `undefined` if it was not there, is binary, or is too large to be kept. */
  before(): Promise<string | undefined>;
  after(): Promise<string | undefined>;
}

/** Both trees, without the files that checks leave behind. */
export interface BaselineComparison {
  before: FileIds;
  after: FileIds;
  contents: BaselineContents;
}

const MAX_TEXT_BYTES = 20 * 2 ** 20;

/** Sorted by path. `source` is the tree, if the caller has read it. Throws a `LostBaselineError`. */
export async function changesSince(tree: Tree, baseline: Baseline, source?: Source): Promise<ChangedFile[]> {
  const { before, after, contents } = await compareWithBaseline(tree, baseline, source);
  const paths = differingPaths(before, after);
  // One call of git for all files is much quicker than one for each.
  const readBefore = once(async () => {
    const earlier = paths.filter((path) => before.has(path));
    const found = await contents.read(earlier.map((path) => before.get(path)!));
    return new Map(earlier.map((path, index) => [path, found[index]]));
  });
  return paths.map((path) => {
    const statusIfThere = before.has(path) ? "changed" : "added";
    return {
      path,
      status: after.has(path) ? statusIfThere : "removed",
      before: async () => before.has(path) ? textOf((await readBefore()).get(path)) : undefined,
      after: () => Promise.resolve(after.has(path) ? presentText(`${tree.root}/${path}`) : undefined),
    };
  });
}

export async function compareWithBaseline(
  tree: Tree,
  baseline: Baseline,
  source?: Source,
): Promise<BaselineComparison> {
  const { root, env } = tree;
  const snapshot = baseline.snapshot ? readSnapshot(tree, baseline.snapshot) : undefined;
  const commits = new CommitReader(root, env);
  const contents = new BaselineContents(commits, snapshot?.objects);
  const [read, before] = await Promise.all([source ?? sourceOf(tree), committedFiles(commits, baseline.commit)]);
  const after = await read.files();
  for (const [path, id] of Object.entries(snapshot?.files ?? {})) setFile(before, path, id);

  const arrivals = snapshot && baseline.commit ? await arrivalsSince(root, baseline.commit, snapshot, env) : [];
  for (const arrival of arrivals) await move(before, arrival, contents);
  if (!snapshot || arrivals.length > 0) await commits.matchCheckout(before, after);

  for (const [path, id] of Object.entries(treeDocument(tree).readOrEmpty().outputs)) {
    if (after.get(path) !== id) continue;
    before.delete(path);
    after.delete(path);
  }
  return { before, after, contents };
}

async function committedFiles(commits: CommitReader, commit: string | undefined): Promise<FileIds> {
  const lost = `The commit that the work began at, ${commit?.slice(0, 12)}, is no longer in ${commits.root}.`;
  if (commit && !isRepositoryTop(commits.root)) throw new LostBaselineError(lost);
  try {
    return await commits.files(commit);
  } catch (cause) {
    throw cause instanceof GitExitError ? new LostBaselineError(lost, { cause }) : cause;
  }
}

/** Applies somebody else's change to the baseline's `files`. */
async function move(files: FileIds, { from, to }: Arrival, contents: BaselineContents): Promise<void> {
  const [earlier, later] = await Promise.all([contents.commits.files(from), contents.commits.files(to)]);
  for (const path of differingPaths(earlier, later)) {
    const [ours, base, theirs] = [files.get(path), earlier.get(path), later.get(path)];
    const bothChanged = ours && base && theirs && ours !== base && ours !== theirs;
    setFile(files, path, bothChanged ? await contents.merge(ours, base, theirs) : theirs);
  }
}

function presentText(path: string): string | undefined {
  const info = lstatOf(path);
  if (info?.isSymlink) return Deno.readLinkSync(path);
  if (!info?.isFile || info.size > MAX_TEXT_BYTES) return undefined;
  return textOf(ifPresent(() => Deno.readFileSync(path)));
}

export function textOf(bytes: Uint8Array | undefined): string | undefined {
  return bytes && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}
