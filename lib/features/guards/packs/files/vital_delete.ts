import { removedTrees } from "../../path_patterns.ts";
import { vitalContent } from "../../protected.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const vitalDelete = defineRule({
  id: "vital-delete",
  severity: "block",
  why: "Nothing brings back a home folder, a project or its history.",
  fixtures: {
    clean: ["rm -rf node_modules", "rm -f .git/index.lock"],
    flagged: ["rm -rf ~/project", "mv .git /tmp/old-git"],
    unknown: ['rm -rf "$BUILD_DIR"'],
  },
  judge(action, context) {
    // In a linked worktree `.git` is a file, which a plain `rm` removes.
    const gitFile = `${context.worktree()?.root ?? context.root}/.git`;
    const removed = new Set(removedTrees(action));
    if (action.deletes.some(({ path }) => path === gitFile)) removed.add(gitFile);
    for (const path of removed) {
      const content = vitalContent(path, context);
      if (!content) continue;
      return {
        evidence: { path },
        happened: `It deletes or moves ${shown(path)}, and with it ${content}.`,
        report: ["What you meant to remove. If all of it must go, they can do that themselves."],
        next: "Name only the files or subfolders that must go.",
        summary: `Belay refused to delete or move ${content}.`,
      };
    }
  },
});
