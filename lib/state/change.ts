import { replaceFile, statOf } from "../base/files.ts";
import { LOCK_WAIT_MS, withLock } from "../lock.ts";
import type { Document } from "./document.ts";
import { attempt, type Store, storeFailure } from "./store.ts";

/** Reads, changes and writes a document under its lock. See `Document.update`. */
export async function changeUnderLock<T extends object, R>(
  document: Document<T>,
  change: (value: T) => R,
  initial: () => T,
): Promise<R> {
  const { store, name, format } = document;
  attempt("write", document, () => store.makeFolder(`${name}/..`));
  let locked = false;
  const write = () => {
    locked = true;
    const stored = document.read();
    const before = stored && document.serialize(stored);
    const value = stored ?? initial();
    const result = change(value);
    const after = document.serialize(value);
    if (after !== before) attempt("write", document, () => replaceFile(document.path, after, format));
    return result;
  };
  const isMoving = () => Math.abs(Date.now() - (statOf(document.path)?.mtime?.getTime() ?? 0)) < LOCK_WAIT_MS;
  return await withLock(store.path(`${name}.lock`), write, { waitMs: LOCK_WAIT_MS, isMoving })
    .catch((error) => Promise.reject(locked ? error : storeFailure("write", document, error)));
}

/** Makes a file that has grown past `limit` bytes the `.old` one. */
export function rotate(store: Store, name: string, limit: number): Promise<void> {
  const path = store.path(name);
  return withLock(store.path(`${name}.lock`), () => {
    // Another writer may have rotated while this one waited.
    if ((statOf(path)?.size ?? 0) > limit) Deno.renameSync(path, `${path}.old`);
  });
}
