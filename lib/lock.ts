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

/** Takes the kernel's exclusive lock on `path`. It ends with its process, so none is ever left stuck. */
export async function acquireLock(path: string, waitMs = LOCK_WAIT_MS): Promise<Lock> {
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  if (await lockInTime(file, true, waitMs)) return { release: () => file.close() };
  throw new LockBusyError(`Another Belay process has held ${path} for over ${waitMs} ms.`);
}

export async function withLock<T>(path: string, work: () => T | Promise<T>, waitMs?: number): Promise<T> {
  const lock = await acquireLock(path, waitMs);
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
  if (!await lockInTime(file, false, waitMs)) return true;
  file.close();
  return false;
}

/** The older runtime has no `tryLock`, so a wait that is given up closes its file whenever it ends. */
async function lockInTime(file: Deno.FsFile, exclusive: boolean, waitMs: number): Promise<boolean> {
  const locking = file.lock(exclusive);
  const close = () => file.close();
  const outcome = await within(waitMs, locking).catch((error) => {
    close();
    throw error;
  });
  if (outcome === LATE) locking.then(close, close);
  return outcome !== LATE;
}
