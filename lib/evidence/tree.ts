/** What is known about one working tree: the latest run of each command, and the files that runs left behind. */
import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import type { Session } from "../session/session.ts";
import { Document, type Format } from "../state/document.ts";
import { folderKey } from "../state/keys.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import type { Store } from "../state/store.ts";
import { hashOfFiles, hashWithoutOutputs, readSource, type Source } from "../tree/source.ts";

export interface Tree {
  root: string;
  /** The project store, which holds the receipts. */
  store: Store;
  /** Where this process may keep what makes hashing quick. */
  cache: Store;
  env: Env;
}

const latestRunSchema = () =>
  z.object({ command: z.string(), source: z.string(), exitCode: z.number(), receipt: z.string() });

const treeRecordSchema = () =>
  z.object({
    /** Untracked files that runs created, with the content that they left. Any other content counts as source. */
    outputs: z._default(z.record(z.string(), z.string()), {}),
    /** Files that appeared during the latest run, with their content. The next run shows whether they are output. */
    appeared: z._default(z.record(z.string(), z.string()), {}),
    /** What the checks have been seen to do to the tree in two runs in a row. */
    habits: z._default(z.array(z.string()), []),
    runs: z._default(z.array(latestRunSchema()), []),
  });

export type LatestRun = z.infer<ReturnType<typeof latestRunSchema>>;
export type TreeRecord = z.infer<ReturnType<typeof treeRecordSchema>>;

const TREE_RECORD: Format<TreeRecord> = { version: 1, schema: treeRecordSchema };

/** Hooks keep their hashing cache out of the project; the CLI may be able to write nowhere else. */
export function treeOf(session: Session, root: string, caller: "hook" | "cli"): Tree {
  const cache = caller === "hook" ? session.home : session.project;
  return { root, store: session.project, cache, env: session.env };
}

export function treeDocument({ store, root }: Tree): Document<TreeRecord> {
  return new Document(store, `trees/${folderKey(root)}${DOCUMENT_ENDING}`, TREE_RECORD);
}

export function sourceOf({ root, store, cache, env }: Tree): Promise<Source> {
  return readSource(root, cache, env, store.root === cache.root ? undefined : store);
}

/** The identity of the files that one check depends on, without those that runs left behind. */
export async function scopeHash(
  source: Source,
  outputs: TreeRecord["outputs"],
  dependsOn: (path: string) => boolean,
): Promise<string> {
  const files = [...await source.files()].filter(([path, id]) => outputs[path] !== id && dependsOn(path));
  return await hashOfFiles(new Map(files));
}

/** The identity of the source as it is now. */
export async function presentHash(tree: Tree, source: Source): Promise<string> {
  const { outputs } = treeDocument(tree).readOrEmpty();
  return await hashWithoutOutputs(source, outputs);
}
