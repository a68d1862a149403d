import { isInside } from "../../../base/folders.ts";
import { managedWorktree } from "../../../harness/places.ts";
import { changedPaths } from "../path_patterns.ts";
import { isPlan } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const mainCheckoutEdit = defineRule({
  ...builtIn("main-checkout-edit"),
  why: "The session has its own worktree so that the user's checkout stays as they left it.",
  fixtures: {
    given: "worktree",
    clean: ["cp ~/project/notes.md notes.md"],
    flagged: ["sed -i s/a/b/ ~/project/notes.md", { path: "~/project/notes.md", text: "changed" }],
    unknown: ['echo changed > "$CHECKOUT/notes.md"'],
  },
  judge(action, context) {
    const { root, mainRoot } = context.worktree() ?? {};
    if (!root || !mainRoot) return;
    // The main checkout's folder also holds what all worktrees share, and may hold the worktrees themselves.
    const path = changedPaths(action).find((path) =>
      isInside(mainRoot, path) && !isInside(`${mainRoot}/.git`, path) && !isPlan(path, context) &&
      !managedWorktree(path, context.env)
    );
    if (path) return { evidence: { path }, ...say.mainCheckoutEdit(path, root + path.slice(mainRoot.length)) };
  },
});
