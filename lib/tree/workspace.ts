import { randomId } from "../base/digest.ts";
import { entriesOf, removeIfPresent } from "../base/files.ts";

const PREFIX = "tmp";

/**
 * Runs `work` with a new folder inside `parent`, for which the caller holds a lock.
 * Those of killed processes are removed; the name is random because their git may still be writing.
 */
export async function inWorkspace<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  sweep(parent);
  const folder = `${parent}/${PREFIX}-${randomId()}`;
  Deno.mkdirSync(folder, { mode: 0o700 });
  try {
    return await work(folder);
  } finally {
    sweep(parent);
  }
}

/** Removes the temporary files and folders in `parent`: Belay's, and git's, which start with the same letters. */
export function sweep(parent: string): void {
  for (const { name } of entriesOf(parent)) {
    try {
      if (name.startsWith(PREFIX) || name.startsWith(`.${PREFIX}`)) removeIfPresent(`${parent}/${name}`);
    } catch {
      // A git that is being killed can still add a file. The next sweep gets it.
    }
  }
}
