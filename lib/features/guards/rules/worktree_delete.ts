import { isInside } from "../../../base/folders.ts";
import type { Run } from "../../../shell/effects.ts";
import { removedTrees } from "../path_patterns.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const worktreeDelete = defineRule({
  ...builtIn("worktree-delete"),
  why: "The harness made this worktree and the session lives in it, so without it the session and its work are lost.",
  fixtures: {
    given: "worktree",
    clean: ["git worktree list", "git branch -m better-name"],
    flagged: ["git worktree remove --force .", 'mv "$PWD" ../better-name'],
    unknown: ['git worktree remove "$OTHER"'],
  },
  judge(action, context) {
    const root = context.worktree()?.root;
    if (!root) return;
    const goes = action.call.kind === "worktree-removal" ||
      removedTrees(action).some((folder) => isInside(folder, root)) ||
      action.runs.some((run) => removesByName(run, root));
    if (goes) return { evidence: { path: root }, ...say.worktreeDelete(root) };
  },
});

/** Git also finds a worktree by the last names of its path. */
function removesByName({ program, args }: Run, root: string): boolean {
  const words = args.slice(args.indexOf("worktree")).filter((word) => !word?.startsWith("-"));
  const [verb, action, name] = words;
  return program === "git" && verb === "worktree" && (action === "remove" || action === "move") &&
    name !== undefined && root.endsWith(`/${name}`);
}
