/** Keeps what a commit lacks of a baseline: a list of the differences, and their content as loose git objects. */
import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import { folderFrom } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import { LockBusyError, withLock } from "../../lock.ts";
import { gitIdSchema } from "../../model/baseline.ts";
import { Document, type Format } from "../../state/document.ts";
import { folderKey } from "../../state/keys.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import { homeStore, StateError, type Store } from "../../state/store.ts";
import { Shadow } from "../../tree/shadow.ts";
import { objectOfId } from "../../tree/source.ts";
import { inWorkspace } from "../../tree/workspace.ts";
import type { Tree } from "../tree.ts";

/** The baseline's content was pruned or deleted, so nothing can be compared with it. */
export class LostBaselineError extends BelayError {
  override name = "LostBaselineError";
}

const snapshotSchema = () =>
  z.object({
    /** The ids of the files that differ from the commit. A file that was not there has "". */
    files: z.record(z.string(), z.string().check(z.regex(/^(?:\d{6}:[\da-f]+)?$/))),
    /** The branch that was checked out, as a full ref. */
    branch: z.optional(z.string()),
    /** The commits that the local branches stood at. What leads up to them is older than the work. */
    tips: z.array(gitIdSchema()),
    keptUntil: z._default(z.number(), 0),
  });

export type BaselineSnapshot = z.infer<ReturnType<typeof snapshotSchema>>;

const SNAPSHOT: Format<BaselineSnapshot> = { version: 1, schema: snapshotSchema };

const FOLDER = "baselines";
const DAY_MS = 86_400_000;
/** Long enough for another process's first baseline of a large tree outside git. */
const LOCK_WAIT_MS = 60_000;

function snapshotDocument(store: Store, name: string): Document<BaselineSnapshot> {
  return new Document(store, `${FOLDER}/${name}${DOCUMENT_ENDING}`, SNAPSHOT);
}

export function objectPath(objects: string, id: string): string {
  const object = objectOfId(id);
  return `${objects}/${object.slice(0, 2)}/${object.slice(2)}`;
}

/** Stores the snapshot that `make` gives, and names it. `make` writes the content through the shadow. */
export async function keepSnapshot(
  { root, cache, env }: Tree,
  days: number,
  make: (shadow: Shadow, objects: string) => Promise<Omit<BaselineSnapshot, "keptUntil">>,
): Promise<string> {
  await pruneDaily(cache);
  const key = folderKey(root);
  const folder = cache.makeFolder(`${FOLDER}/${key}`);
  const keep = async (gitDir: string) => {
    const objects = cache.makeFolder(`${FOLDER}/${key}/objects`);
    const snapshot = await make(new Shadow(root, gitDir, { env, objects }), objects);
    const name = `${key}/${digest(JSON.stringify(snapshot))}`;
    // In whole days, so that a tree which stays the same is written only once a day.
    const keptUntil = (Math.ceil(Date.now() / DAY_MS) + days) * DAY_MS;
    await snapshotDocument(cache, name).update((stored) => {
      stored.keptUntil = Math.max(stored.keptUntil, keptUntil);
    }, () => ({ ...snapshot, keptUntil }));
    return name;
  };
  return await withLock(cache.path(`${FOLDER}/${key}/lock`), () => inWorkspace(folder, keep), LOCK_WAIT_MS);
}

/** Hooks keep theirs in the home store and the CLI in the project's, and each can read the other's. */
export function readSnapshot({ cache, store, env }: Tree, name: string): BaselineSnapshot & { objects: string } {
  const stores = [cache, store, ...(folderFrom(env, "HOME") ? [homeStore(env)] : [])];
  for (const candidate of stores) {
    const snapshot = snapshotDocument(candidate, name).read();
    if (snapshot) return { ...snapshot, objects: candidate.path(`${FOLDER}/${name}/../objects`) };
  }
  throw new LostBaselineError("Belay's copy of the tree as the work began is gone.");
}

async function pruneDaily(store: Store): Promise<void> {
  const marker = store.path(`${FOLDER}/pruned${DOCUMENT_ENDING}`);
  if (Date.now() - (lstatOf(marker)?.mtime?.getTime() ?? 0) < DAY_MS) return;
  const folder = store.makeFolder(FOLDER);
  Deno.writeTextFileSync(marker, "{}\n");
  for (const { name: key } of entriesOf(folder).filter(({ isDirectory }) => isDirectory)) {
    try {
      await withLock(store.path(`${FOLDER}/${key}/lock`), () => pruneTree(store, key), 100);
    } catch (error) {
      // What is in use or cannot be read stays, with all the content that it may need.
      if (!(error instanceof LockBusyError || error instanceof StateError)) throw error;
    }
  }
}

function pruneTree(store: Store, key: string): void {
  const objects = store.path(`${FOLDER}/${key}/objects`);
  const needed = new Set<string>();
  for (const { name } of entriesOf(store.path(`${FOLDER}/${key}`))) {
    if (!name.endsWith(DOCUMENT_ENDING)) continue;
    const document = snapshotDocument(store, `${key}/${name.slice(0, -DOCUMENT_ENDING.length)}`);
    const { files = {}, keptUntil = 0 } = document.read() ?? {};
    if (keptUntil < Date.now()) [document.path, `${document.path}.lock`].forEach(removeIfPresent);
    else for (const id of Object.values(files)) needed.add(objectPath(objects, id));
  }
  for (const group of entriesOf(objects).filter(({ isDirectory }) => isDirectory)) {
    const paths = entriesOf(`${objects}/${group.name}`).map(({ name }) => `${objects}/${group.name}/${name}`);
    const unused = paths.filter((path) => !needed.has(path));
    if (unused.length === paths.length) removeIfPresent(`${objects}/${group.name}`);
    else unused.forEach(removeIfPresent);
  }
}
