import { quoted } from "../../../../base/text.ts";
import { findRewrite } from "../../git/rewrite.ts";
import { defineRule } from "../../rule.ts";
import { shown, WAIT_FOR_USER } from "../../wording.ts";

export const defaultBranch = defineRule({
  id: "default-branch",
  severity: "halt-and-report",
  why: "Others build on the default branch, so only the user may rewrite or delete it.",
  fixtures: {
    clean: ["git push origin main", "git push --force-with-lease origin feature/login"],
    flagged: ["git push --force origin main", "git push origin :main"],
    unknown: ['git push --force origin "$BRANCH"'],
  },
  async judge({ runs }, { env }) {
    const rewrite = await findRewrite(runs, env);
    if (!rewrite) return;
    const verb = rewrite.deletes ? "deletes" : "can overwrite the history of";
    const effect = `${verb} the default branch ${quoted(rewrite.branch)}`;
    return {
      evidence: { command: rewrite.command },
      happened: `${shown(rewrite.command)} ${effect}.`,
      report: ["Which commits would be lost, and why another branch will not do."],
      next: WAIT_FOR_USER,
      summary: `Belay held a command that ${effect}.`,
    };
  },
});
