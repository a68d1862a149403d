import type { Env } from "../../base/env.ts";
import { BelayError, isWriteDenied } from "../../base/errors.ts";
import { makeIndexFolders } from "../../features/recall/layout.ts";
import type { RefreshOptions } from "../../features/recall/refresh.ts";
import { homeStore } from "../../state/store.ts";
import { progressReporter } from "./shared.ts";

/** Long enough for a first indexing in the background to end. */
const WRITER_WAIT_MS = 600_000;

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
