import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const defaultBranch = defineRule({
  ...builtIn("default-branch"),
  why: "Others build on the default branch, so only the user may rewrite or delete it.",
  fixtures: {
    clean: ["git push origin main", "git push --force-with-lease origin feature/login"],
    flagged: ["git push --force origin main", "git push origin :main"],
    unknown: ['git push --force origin "$BRANCH"'],
  },
  async judge({ runs }, { env }) {
    if (!runs.some(({ program, args }) => program === "git" || (program === "gh" && args[0] === "api"))) return;
    const { findRewrite } = await import("../git/mod.ts");
    const rewrite = await findRewrite(runs, env);
    if (rewrite) return { evidence: { command: rewrite.command }, ...say.defaultBranch(rewrite) };
  },
});
