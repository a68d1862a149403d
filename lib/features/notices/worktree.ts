import { managedWorktree } from "../../harness/places.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { RENAME_IN_PLACE, tiedToWorktree } from "./wording.ts";

const WORKTREE = /work[ -]?tree|워크트리|工作树|ワークツリー/;
const RENAMING = /\b(?:re-?)?nam(?:e|ing)|\bmov(?:e|ing)\b|\bcall (?:it|th)|이름|命名|改名|名前/;

export const describeWorktree: Handler<"session-start"> = {
  id: "managed-worktree",
  feature: "worktree",
  run({ cwd, source }, context) {
    const worktree = worktreeAround(cwd, context);
    if (!worktree) return;
    // Compaction can lose what was said at the start.
    const once = source === "compact" ? undefined : "managed-worktree";
    return inform(tiedToWorktree(worktree), { once });
  },
};

export const adviseOnWorktreeRename: Handler<"user-prompt-submit"> = {
  id: "worktree-rename",
  feature: "worktree",
  run({ cwd, prompt, fromPerson }, context) {
    const opening = prompt.slice(0, 2000).toLowerCase();
    const asksToRename = fromPerson && WORKTREE.test(opening) && RENAMING.test(opening);
    if (asksToRename && worktreeAround(cwd, context)) return inform(RENAME_IN_PLACE, { once: "worktree-rename" });
  },
};

function worktreeAround(cwd: string, { env, session }: HookContext) {
  return managedWorktree(cwd, env) ?? managedWorktree(session.record.launchFolder, env);
}
