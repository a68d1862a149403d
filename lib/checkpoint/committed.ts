/** Where a turn began with a partial checkpoint, the files that it lacks were as the project's git has them. */
import { changedAt, isStampedSince } from "../base/file_time.ts";
import { GitExitError, inRepository, runGit } from "../base/git.ts";
import { findRepository } from "../base/repository.ts";
import { decodeRecords, encodeRecords, pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint } from "./catalogue.ts";
import { changesBetween, type FileSet } from "./changes.ts";
import { treeWith } from "./restore.ts";

export interface Completed {
  checkpoint: Checkpoint;
  /** Changed files that git stores in another form than it checks out, so that only git can bring them back. */
  converted: string[];
}

/** `partial` with those files of `commit` that have changed since. `shadow` must be one of `Vault.read`. */
export async function withCommittedFiles(
  shadow: Shadow,
  partial: Checkpoint,
  commit: string,
  later: FileSet,
): Promise<Completed> {
  const repository = findRepository(shadow.root);
  if (!repository) return { checkpoint: partial, converted: [] };
  Deno.mkdirSync(`${shadow.options.objects}/info`, { recursive: true });
  Deno.writeTextFileSync(`${shadow.options.objects}/info/alternates`, `${repository.commonDir}/objects\n`);
  try {
    const held = new Set((await shadow.records(["ls-tree", "-r", "-z", partial.tree])).map(pathOfRecord));
    const differing = await changesBetween(shadow, later, { tree: commit, partial: true });
    const changed = differing.filter(({ path, entry }) => {
      const isSubmodule = entry.startsWith("160000");
      return !isSubmodule && !held.has(path) && isStampedSince(changedAt(`${shadow.root}/${path}`), partial.at);
    });
    const converted = await convertedFiles(shadow, changed.map(({ path }) => path));
    const tree = await treeWith(shadow, partial.tree, changed.filter(({ path }) => !converted.includes(path)));
    return { checkpoint: { ...partial, tree }, converted };
  } catch (error) {
    // The commit is gone from the repository.
    if (error instanceof GitExitError) return { checkpoint: partial, converted: [] };
    throw error;
  }
}

async function convertedFiles({ root, options: { env } }: Shadow, paths: string[]): Promise<string[]> {
  const input = encodeRecords(paths);
  const args = ["check-attr", "-z", "--stdin", "filter", "working-tree-encoding", "eol"];
  const fields = decodeRecords(await runGit(args, { ...inRepository(root, env), input }));
  const converted = new Set<string>();
  for (let index = 0; index < fields.length; index += 3) {
    if (!["unspecified", "unset", "lf"].includes(fields[index + 2]!)) converted.add(fields[index]!);
  }
  return [...converted];
}
