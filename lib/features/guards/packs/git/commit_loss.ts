import { names } from "../../../../base/lists.ts";
import { listed, plural, quoted } from "../../../../base/text.ts";
import { gitCalls } from "../../git/call.ts";
import { mayDropCommits } from "../../git/drops.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const commitLoss = defineRule({
  id: "commit-loss",
  severity: "halt-and-report",
  why: "No other branch, tag or remote has these commits, and this session did not write them.",
  concerns: { programs: names("git") },
  fixtures: {
    given: "history",
    clean: ["git branch -d spike", "git tag kept spike && git branch -D spike"],
    flagged: ["git branch -D spike", "git checkout -B spike main"],
    unknown: ['git branch -D "$BRANCH"'],
  },
  async judge({ runs }, context) {
    const calls = gitCalls(runs);
    if (!calls.some(mayDropCommits)) return;
    const { findLostCommits } = await import("../../git/lost_commits.ts");
    const loss = await findLostCommits(calls, context);
    if (!loss) return;
    const { command, branch, oldTip, commits } = loss;
    const what = `the only copy of ${plural(commits.length, "commit")} on ${quoted(branch, 80)}`;
    const tip = oldTip.slice(0, 10);
    return {
      evidence: { command },
      happened: `${shown(command)} drops ${what}: ${listed(commits.map(({ subject }) => quoted(subject, 80)), 3)}.`,
      report: ["Which commits would be lost, and why they are no longer needed."],
      next: `Keep them first with \`git tag kept-${tip} ${tip}\`, or wait for the user's answer.`,
      summary: `Belay held ${quoted(command, 80)}: it would drop ${what}.`,
    };
  },
});
