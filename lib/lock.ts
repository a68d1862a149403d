import { LATE, within } from "./base/deadline.ts";
import { BelayError } from "./base/errors.ts";
import { ifPresent } from "./base/files.ts";

export class LockBusyError extends BelayError {
  override name = "LockBusyError";
}

export interface Lock {
  release(): void;
}

/** Shorter than a hook's deadline, so that a hook can still report a held lock. */
export const LOCK_WAIT_MS = 3000;

/** How long to wait for a lock. While `isMoving` says that others get their turn, the wait begins again. */
export type Patience = number | { waitMs: number; isMoving(): boolean };

/** The locks that this process gave up on and that have not come free since, with how long it waited. */
const stuck = new Map<string, number>();

/** Takes the kernel's exclusive lock on `path`. It ends with its process, so none is ever left stuck. */
export async function acquireLock(path: string, patience: Patience = LOCK_WAIT_MS): Promise<Lock> {
  const { waitMs, isMoving } = typeof patience === "number" ? { waitMs: patience, isMoving: undefined } : patience;
  const busy = () => new LockBusyError(`Another process has held ${path} for over ${waitMs} ms.`);
  // A hook has many handlers, and they must not each wait for the same holder.
  if ((stuck.get(path) ?? -1) >= waitMs) throw busy();
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  const locking = file.lock(true);
  if (await isGranted(file, locking, waitMs, isMoving)) return { release: () => file.close() };
  const forget = () => stuck.delete(path);
  stuck.set(path, waitMs);
  locking.then(forget, forget);
  throw busy();
}

export async function withLock<T>(path: string, work: () => T | Promise<T>, patience?: Patience): Promise<T> {
  const lock = await acquireLock(path, patience);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Whether a live process holds the lock. It needs no write access, and takes `waitMs` to say yes. */
export async function isLocked(path: string, waitMs = 100): Promise<boolean> {
  const file = ifPresent(() => Deno.openSync(path));
  if (!file) return false;
  if (!await isGranted(file, file.lock(false), waitMs)) return true;
  file.close();
  return false;
}

/** The older runtime has no `tryLock`, so a wait that is given up closes its file whenever it ends. */
async function isGranted(
  file: Deno.FsFile,
  locking: Promise<void>,
  waitMs: number,
  isMoving = () => false,
): Promise<boolean> {
  const close = () => file.close();
  let granted = false;
  try {
    do granted = await within(waitMs, locking) !== LATE; while (!granted && isMoving());
    return granted;
  } finally {
    if (!granted) locking.then(close, close);
  }
}
