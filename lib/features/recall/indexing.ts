/** Writes the index because a command asks for it. */
import { sleep } from "../../base/deadline.ts";
import type { Env } from "../../base/env.ts";
import { BelayError, isWriteDenied } from "../../base/errors.ts";
import { homeStore } from "../../state/store.ts";
import { makeIndexFolders } from "./layout.ts";
import { progressReporter } from "./progress.ts";
import { type Refreshed, refreshIndex, type RefreshOptions } from "./refresh.ts";

/** Long enough for a first indexing in the background to end. */
const WRITER_WAIT_MS = 600_000;
/** A harness still writes to its transcript after the hook that ends the session. */
const SETTLE_MS = 250;
const BACKGROUND_WAIT_MS = 2000;

export function indexNow(env: Env, { rebuild }: { rebuild: boolean }): Promise<Refreshed> {
  return writingIndex(env, (options) => refreshIndex(env, { ...options, rebuild }));
}

/** For the process that a hook starts: it makes no folder, and gives way to another indexer. */
export async function indexInBackground(env: Env, { rebuild }: { rebuild: boolean }): Promise<Refreshed> {
  await sleep(SETTLE_MS);
  return await refreshIndex(env, { waitMs: BACKGROUND_WAIT_MS, rebuild });
}

/** Runs a command that is of no use unless it can write the index. */
export async function writingIndex<T>(env: Env, write: (options: RefreshOptions) => Promise<T>): Promise<T> {
  try {
    makeIndexFolders(homeStore(env));
    return await write({ waitMs: WRITER_WAIT_MS, onProgress: progressReporter({ always: true }) });
  } catch (cause) {
    if (!isWriteDenied(cause)) throw cause;
    throw new BelayError(
      `This shell may not write the recall index in ${homeStore(env).root}, so nothing changed. ` +
        "Ask the user to run the command in their own terminal.",
      { cause },
    );
  }
}
