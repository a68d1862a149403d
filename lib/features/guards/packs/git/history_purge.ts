import { names } from "../../../../base/lists.ts";
import { quoted } from "../../../../base/text.ts";
import { findPurge, type PurgeKind } from "../../git/purge.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

const WORDS: Record<PurgeKind, { effect: string; instead: string }> = {
  reflog: {
    effect: "purges the reflog, which is all that leads to some commits or stashes",
    instead: "Run `git gc` without options, which keeps recent work",
  },
  unreachable: {
    effect: "erases dropped commits or stashes that git could still recover",
    instead: "Run `git gc` without options, which keeps recent work",
  },
  rewrite: {
    effect: "rewrites the whole history, of which no remote has all",
    instead: "Do it in a fresh clone in a temporary folder",
  },
};

export const historyPurge = defineRule({
  id: "history-purge",
  severity: "halt-and-report",
  why: "After this, git cannot bring the earlier commits back.",
  concerns: { programs: names("git git-filter-repo bfg java") },
  fixtures: {
    given: "history",
    clean: ["git gc", "git filter-repo --analyze"],
    flagged: ["git filter-repo --force --path src", "git filter-branch --tree-filter 'rm -f key' -- --all"],
    unknown: ['git -C "$CLONE" filter-repo --path src'],
  },
  async judge({ runs }, { env }) {
    const purge = await findPurge(runs, env);
    if (!purge) return;
    const { effect, instead } = WORDS[purge.kind];
    return {
      evidence: { command: purge.command },
      happened: `${shown(purge.command)} ${effect}.`,
      report: ["What could no longer be recovered, and why it has to go."],
      next: `${instead}, or wait for the user's answer.`,
      summary: `Belay held ${quoted(purge.command, 80)}: it ${effect}.`,
    };
  },
});
