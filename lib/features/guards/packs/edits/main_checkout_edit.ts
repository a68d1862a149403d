import { isInside } from "../../../../base/folders.ts";
import { managedWorktree } from "../../../../harness/places.ts";
import type { GuardContext } from "../../context.ts";
import { changedPaths } from "../../path_patterns.ts";
import { isPlan } from "../../protected.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const mainCheckoutEdit = defineRule({
  id: "main-checkout-edit",
  severity: "block",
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
    const path = changedPaths(action).find((path) => isInMainCheckout(path, mainRoot, context));
    if (!path) return;
    const counterpart = root + path.slice(mainRoot.length);
    return {
      evidence: { path },
      happened: `It changes ${shown(path)} in the main checkout, but this session works in a worktree.`,
      report: ["If the main checkout itself must change, what and why."],
      next: `Make the change in ${shown(counterpart)}.`,
      summary: "Belay refused an edit to the main checkout from inside a worktree.",
    };
  },
});

/** The main checkout's folder also holds what all worktrees share, and may hold the worktrees themselves. */
function isInMainCheckout(path: string, mainRoot: string, context: GuardContext): boolean {
  if (!isInside(mainRoot, path) || isInside(`${mainRoot}/.git`, path)) return false;
  return !isPlan(path, context) && !managedWorktree(path, context.env);
}
