import { managedWorktree } from "../../harness/places.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
import { RENAME_IN_PLACE, tiedToWorktree } from "./wording.ts";

const RENAMING = /\b(?:re-?)?nam(?:e|ing)|\bmov(?:e|ing)\b|\bcall (?:it|th)|이름|命名|改名|名前/;

export function describe(cwd: string, isAfterCompaction: boolean, context: HookContext): Verdict | undefined {
  const worktree = worktreeAround(cwd, context);
  // Compaction can lose what was said at the start.
  return worktree && inform(tiedToWorktree(worktree), isAfterCompaction ? {} : { once: "managed-worktree" });
}

/** `prompt` is in lower case, and speaks of a worktree. */
export function adviseOnRename(prompt: string, cwd: string, context: HookContext): Verdict | undefined {
  if (RENAMING.test(prompt) && worktreeAround(cwd, context)) {
    return inform(RENAME_IN_PLACE, { once: "worktree-rename" });
  }
}

function worktreeAround(cwd: string, { env, session }: HookContext) {
  return managedWorktree(cwd, env) ?? managedWorktree(session.record.launchFolder, env);
}
