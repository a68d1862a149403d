import * as z from "zod/mini";
import { entriesOf, removeIfPresent, statOf } from "../../base/files.ts";
import { VERSION } from "../../base/version.ts";
import { DamagedStateError, Document, type Format } from "../../state/document.ts";
import { folderKey } from "../../state/keys.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import type { Store } from "../../state/store.ts";
import { outlineSchema } from "./outline.ts";

/** A file's outline, valid while the file's size and times are as in `stamp`. */
const cachedOutlineSchema = () =>
  z.extend(outlineSchema(), {
    path: z.string(),
    stamp: z.string(),
    /** Its text shows it to be vendored, generated or minified, so it was not parsed. */
    isForeign: z.optional(z.boolean()),
  });

export type CachedOutline = z.infer<ReturnType<typeof cachedOutlineSchema>>;

const cacheSchema = () =>
  z.object({
    /** Another version of Belay may outline the same file differently. */
    belay: z.optional(z.string()),
    files: z._default(z.array(cachedOutlineSchema()), []),
  });

type Cache = z.infer<ReturnType<typeof cacheSchema>>;

const FOLDER = "maps";
const MAX_FOLDERS_KEPT = 20;

const CACHE: Format<Cache> = { version: 1, durable: false, schema: cacheSchema };

/** The stores to keep outlines in, best first. Each is a function, as even naming one can fail. */
export type CacheStores = (() => Store)[];

/** What any of the stores knows about `folder`, by stamp and path. */
export function readCache(folder: string, stores: CacheStores): Map<string, CachedOutline> {
  const known = new Map<string, CachedOutline>();
  for (const store of stores) {
    try {
      const cache = documentOf(folder, store()).read();
      for (const file of cache?.belay === VERSION ? cache.files : []) known.set(cacheKey(file), file);
    } catch {
      // Without the cache, the map only takes longer.
    }
  }
  return known;
}

export function cacheKey({ stamp, path }: Pick<CachedOutline, "stamp" | "path">): string {
  return `${stamp} ${path}`;
}

/** Writes to the first store that can be written, which in a sandbox is the project's. */
export async function writeCache(folder: string, files: CachedOutline[], stores: CacheStores): Promise<void> {
  for (const store of stores) {
    try {
      await replace(documentOf(folder, store()), { belay: VERSION, files });
      return prune(store());
    } catch {
      // The next store may do, and the map is right without any.
    }
  }
}

async function replace(document: Document<Cache>, cache: Cache): Promise<void> {
  const write = () => document.update((stored) => Object.assign(stored, cache));
  await write().catch((error) => {
    if (!(error instanceof DamagedStateError)) throw error;
    removeIfPresent(document.path);
    return write();
  });
}

function documentOf(folder: string, store: Store): Document<Cache> {
  return new Document(store, `${FOLDER}/${folderKey(folder)}${DOCUMENT_ENDING}`, CACHE);
}

function prune(store: Store): void {
  const newestFirst = entriesOf(store.path(FOLDER))
    .filter(({ name }) => !/\.(?:lock|belay-tmp)$/.test(name))
    .map(({ name }) => store.path(`${FOLDER}/${name}`))
    .map((path) => ({ path, time: statOf(path)?.mtime?.getTime() ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(MAX_FOLDERS_KEPT)) [path, `${path}.lock`].forEach(removeIfPresent);
}
