/** What is known about one working tree: the latest run of each command, and the files that runs left behind. */
import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { readSource, type Source } from "../tree/source.ts";
import { Document, type Format } from "../state/document.ts";
import { folderKey } from "../state/keys.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import type { Store } from "../state/store.ts";

export interface Tree {
  root: string;
  /** The project store, which holds the receipts. */
  store: Store;
  /** Where this process may keep what makes hashing quick. */
  cache: Store;
  env: Env;
}

export interface LatestRun {
  command: string;
  source: string;
  exitCode: number;
  receipt: string;
}

export interface TreeRecord {
  /** Untracked files that runs created, with the content that they left. Any other content counts as source. */
  outputs: Record<string, string>;
  /** Files that appeared during the latest run, with their content. The next run shows whether they are output. */
  appeared: Record<string, string>;
  /** What the checks have been seen to do to the tree in two runs in a row. */
  habits: string[];
  runs: LatestRun[];
}

const TREE_RECORD: Format<TreeRecord> = {
  version: 1,
  schema: () =>
    z.object({
      outputs: z._default(z.record(z.string(), z.string()), {}),
      appeared: z._default(z.record(z.string(), z.string()), {}),
      habits: z._default(z.array(z.string()), []),
      runs: z._default(
        z.array(z.object({ command: z.string(), source: z.string(), exitCode: z.number(), receipt: z.string() })),
        [],
      ),
    }),
};

export function treeDocument({ store, root }: Tree): Document<TreeRecord> {
  return new Document(store, `trees/${folderKey(root)}${DOCUMENT_ENDING}`, TREE_RECORD);
}

export function sourceOf({ root, store, cache, env }: Tree): Promise<Source> {
  return readSource(root, cache, env, store.root === cache.root ? undefined : store);
}

export async function hashWithout(outputs: TreeRecord["outputs"], source: Source): Promise<string> {
  const paths = Object.keys(outputs);
  const present = paths.length ? await source.files(paths) : new Map<string, string>();
  return await source.hash(paths.filter((path) => present.get(path) === outputs[path]));
}

/** The identity of the source as it is now. */
export async function presentHash(tree: Tree, source?: Source): Promise<string> {
  return await hashWithout(treeDocument(tree).readOrEmpty().outputs, source ?? await sourceOf(tree));
}
