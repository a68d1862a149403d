import { replaceFile, statOf } from "../base/files.ts";
import { LOCK_WAIT_MS, withLock } from "../lock.ts";
import type { Document } from "./document.ts";
import { attempt, storeFailure } from "./store.ts";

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
