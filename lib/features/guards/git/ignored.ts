import type { Env } from "../../../base/env.ts";
import { GitError, inRepository, runGit } from "../../../base/git.ts";
import { isThere } from "../../../base/disk.ts";
import { GIT_LIMITS } from "./ask.ts";

/** The first of the paths under `root` that git does not ignore. `folders` may be folders even if they are absent. */
export async function firstUnignored(
  root: string,
  paths: string[],
  folders: string[],
  env: Env,
): Promise<string | undefined> {
  // A pattern such as `dist/` matches only what git takes for a folder.
  const asked = paths.map((path) => {
    const relative = `.${path.slice(root.length)}`;
    return folders.includes(path) && !isThere(path) ? `${relative}/` : relative;
  });
  const ignored = await ignoredAmong(root, asked, env);
  return paths.find((_, index) => !ignored.has(asked[index] ?? ""));
}

async function ignoredAmong(root: string, paths: string[], env: Env): Promise<Set<string>> {
  try {
    const input = new TextEncoder().encode(`${paths.join("\0")}\0`);
    const options = { ...inRepository(root, env), ...GIT_LIMITS, input, answers: [1] };
    return new Set(new TextDecoder().decode(await runGit(["check-ignore", "--stdin", "-z"], options)).split("\0"));
  } catch (error) {
    // Where git cannot say, every file is source.
    if (error instanceof GitError) return new Set();
    throw error;
  }
}
