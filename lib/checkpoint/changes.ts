import { foldersAbove } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint, Summary } from "./catalogue.ts";

export interface FileChange {
  kind: "added" | "changed" | "removed";
  path: string;
  /** The file's mode and object afterwards, as `git update-index --index-info` reads them. */
  entry: string;
}

/** Git knows this tree without storing it. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

const LITERAL = { variables: { GIT_LITERAL_PATHSPECS: "1" } };

/** A checkpoint, or a snapshot of the present. */
export type FileSet = Pick<Checkpoint, "tree" | "partial">;

/** A file that a partial checkpoint lacks may well have been there, so it is no difference. */
function comparing(from: FileSet, to: FileSet): string[] {
  const leftOut = (from.partial ? "a" : "") + (to.partial ? "d" : "");
  return leftOut ? [`--diff-filter=${leftOut}`, from.tree, to.tree] : [from.tree, to.tree];
}

/** What turns `from` into `to`: in all files, or in `paths` and below. */
export async function changesBetween(
  shadow: Shadow,
  from: FileSet,
  to: FileSet,
  paths: readonly string[] = [],
): Promise<FileChange[]> {
  const records = await shadow.records(["diff-tree", "-r", "-z", ...comparing(from, to), "--", ...paths], LITERAL);
  const changes: FileChange[] = [];
  for (let index = 0; index < records.length; index += 2) {
    const [, mode, , id, status] = records[index]!.split(" ");
    const kind = status === "A" ? "added" : status === "D" ? "removed" : "changed";
    changes.push({ kind, path: records[index + 1]!, entry: `${mode} ${id}` });
  }
  return changes;
}

/** The same as a unified diff. */
export function patchBetween(shadow: Shadow, from: FileSet, to: FileSet, paths: readonly string[]): Promise<string> {
  return shadow.text(["diff-tree", "-r", "-p", ...comparing(from, to), "--", ...paths], LITERAL);
}

/** Whether `tree` has a file at `path` or below it. */
export async function hasPath(shadow: Shadow, tree: string, path: string): Promise<boolean> {
  return (await shadow.run(["ls-tree", tree, "--", path], LITERAL)).length > 0;
}

/** Whether `path` is one of `paths` or lies below one. */
export function isWithin(paths: Set<string>, path: string): boolean {
  return paths.has(path) || foldersAbove(path).some((folder) => paths.has(folder));
}

export function summarise(changes: readonly Pick<FileChange, "kind" | "path">[]): Summary {
  const count = (kind: FileChange["kind"]) => changes.filter((change) => change.kind === kind).length;
  const paths = changes.slice(0, 3).map(({ path }) => path);
  return { added: count("added"), changed: count("changed"), removed: count("removed"), paths };
}
