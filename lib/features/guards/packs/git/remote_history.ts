import { names } from "../../../../base/lists.ts";
import { listed, plural, quoted } from "../../../../base/text.ts";
import { mayDropCommits } from "../../git/drops.ts";
import { callsWithApiPushes } from "../../git/rewrite.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const remoteHistory = defineRule({
  id: "remote-history",
  severity: "halt-and-report",
  why: "Someone else pushed these commits, and no other branch of the remote has them.",
  concerns: { programs: names("git gh") },
  fixtures: {
    given: "history",
    clean: ["git push origin main:shared", "git push --force origin spike"],
    flagged: ["git push --force origin main:shared", "git push origin --delete shared"],
    unknown: ['git push --force origin "$BRANCH"'],
  },
  async judge({ runs }, { env }) {
    const calls = callsWithApiPushes(runs);
    if (!calls.some((call) => call.verb === "push" && mayDropCommits(call))) return;
    const { findOthersCommits } = await import("../../git/lost_commits.ts");
    const loss = await findOthersCommits(calls, env);
    if (!loss) return;
    const { command, branch, commits } = loss;
    const authors = listed([...new Set(commits.map(({ author }) => quoted(author, 40)))], 3);
    const what = `${plural(commits.length, "commit")} by ${authors} from ${quoted(branch, 80)}`;
    return {
      evidence: { command },
      happened: `${shown(command)} removes ${what}: ${listed(commits.map(({ subject }) => quoted(subject, 80)), 3)}.`,
      report: ["Whose commits would be removed from the remote, and why."],
      next:
        "Rebase onto the remote's branch and push without force, push to a new branch, or wait for the user's answer.",
      summary: `Belay held ${quoted(command, 80)}: it would remove ${what}.`,
    };
  },
});
