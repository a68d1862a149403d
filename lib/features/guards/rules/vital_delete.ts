import { removedTrees } from "../path_patterns.ts";
import { vitalContent } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const vitalDelete = defineRule({
  ...builtIn("vital-delete"),
  why: "Nothing brings back a home folder, a project or its history.",
  fixtures: {
    clean: ["rm -rf node_modules", "rm -f .git/index.lock"],
    flagged: ["rm -rf ~/project", "mv .git /tmp/old-git"],
    unknown: ['rm -rf "$BUILD_DIR"'],
  },
  judge(action, context) {
    // In a linked worktree `.git` is a file, which a plain `rm` removes.
    const pointer = `${context.worktree()?.root ?? context.root}/.git`;
    const gone = action.deletes.some(({ path }) => path === pointer) ? [pointer] : [];
    for (const path of new Set([...removedTrees(action), ...gone])) {
      const content = vitalContent(path, context);
      if (content) return { evidence: { path }, ...say.vitalDelete(path, content) };
    }
  },
});
