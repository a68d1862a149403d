import { isInside } from "../../../../base/folders.ts";
import type { Run } from "../../../../shell/effects.ts";
import { removedTrees } from "../../path_patterns.ts";
import { type Action, defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const worktreeDelete = defineRule({
  id: "worktree-delete",
  severity: "block",
  why: "The harness made this worktree and the session lives in it, so without it the session and its work are lost.",
  fixtures: {
    given: "worktree",
    clean: ["git worktree list", "git branch -m better-name"],
    flagged: ["git worktree remove --force .", 'mv "$PWD" ../better-name'],
    unknown: ['git worktree remove "$OTHER"'],
  },
  judge(action, context) {
    const root = context.worktree()?.root;
    if (!root || !removes(action, root)) return;
    return {
      evidence: { path: root },
      happened: `It deletes or moves ${shown(root)}, the worktree that this session lives in.`,
      report: ["The worktree can be removed once this session has left it."],
      next: "Keep the worktree. For a new name, rename its branch: `git branch -m <name>`.",
      summary: "Belay refused to delete or move the worktree that this session lives in.",
    };
  },
});

function removes(action: Action, root: string): boolean {
  if (action.call.kind === "worktree-removal") return true;
  if (removedTrees(action).some((folder) => isInside(folder, root))) return true;
  return action.runs.some((run) => removesByName(run, root));
}

/** Git also finds a worktree by the last names of its path. */
function removesByName({ program, args }: Run, root: string): boolean {
  const words = args.slice(args.indexOf("worktree")).filter((word) => !word?.startsWith("-"));
  const [verb, action, name] = words;
  if (program !== "git" || verb !== "worktree" || name === undefined) return false;
  return (action === "remove" || action === "move") && root.endsWith(`/${name}`);
}
