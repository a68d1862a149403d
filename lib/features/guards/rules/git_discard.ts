import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const gitDiscard = defineRule({
  ...builtIn("git-discard"),
  why: "Git keeps no copy of uncommitted work, and some of it may be the user's.",
  fixtures: {
    clean: ["git clean -nd", "git restore --staged .", "git stash -u && git reset --hard"],
    flagged: ["git reset --hard", "git clean -fd", "git checkout -- ."],
    unknown: ['git checkout -- "$FILE"'],
  },
  async judge({ runs, call }, { env }) {
    if (!runs.some(({ program }) => program === "git")) return;
    const { findLoss, gitCalls } = await import("../git/mod.ts");
    const loss = await findLoss(gitCalls(runs), call.cwd, env);
    if (loss) return { evidence: { command: loss.command }, leaveToUser: "doubt" in loss, ...say.gitDiscard(loss) };
  },
});
