/** Whether the work in a commit exists elsewhere, although the commit itself does not. */
import type { Refs } from "./refs.ts";

export interface StoredFile {
  path: string;
  /** The id of its new content. */
  blob: string;
}

const MOST_FILES = 500;

/** The files that `to` adds or changes. */
export async function filesChanged(from: string, to: string, refs: Refs): Promise<StoredFile[]> {
  const answer = await refs.ask("diff-tree", "-r", "-z", "--no-renames", "--diff-filter=d", from, to);
  const records = answer.join("\n").matchAll(/:\d+ \d+ \w+ (\w+) \w\0([^\0]+)\0/g);
  return [...records].map(([, blob = "", path = ""]) => ({ path, blob }));
}

/** Those of the files whose content none of the commits from `base` to the `tips` has. */
export async function notInHistory(
  files: StoredFile[],
  base: string,
  tips: string[],
  refs: Refs,
): Promise<StoredFile[]> {
  if (files.length === 0 || files.length > MOST_FILES || tips.length === 0) return files;
  const pathspecs = files.map(({ path }) => `:(literal)${path}`);
  const objects = await refs.ask("rev-list", "--objects", ...tips, `^${base}`, "--", ...pathspecs);
  const stored = new Set(objects.map((line) => line.split(" ")[0]));
  return files.filter(({ blob }) => !stored.has(blob));
}

/** Whether every file that the branch at `tip` changes has been the same on one of the `others`, as after a squash. */
export async function isInHistory(tip: string, others: string[], refs: Refs): Promise<boolean> {
  const [base] = others.length > 0 ? await refs.ask("merge-base", tip, ...others) : [];
  if (!base) return false;
  const files = await filesChanged(base, tip, refs);
  return files.length > 0 && (await notInHistory(files, base, others, refs)).length === 0;
}
