import { quoted } from "../../../../base/text.ts";
import { findForeignChange } from "../../gh.ts";
import { defineRule } from "../../rule.ts";
import { shown, WAIT_FOR_USER } from "../../wording.ts";

export const foreignRepository = defineRule({
  id: "foreign-repository",
  severity: "halt-and-report",
  why: "The user put you to work on this repository, and a change to another is made in their name.",
  fixtures: {
    clean: ["gh issue list --repo other/library", "gh issue create --repo example/project --title Bug"],
    flagged: ["gh issue create --repo other/library --title Bug", "gh api -X DELETE repos/other/library/labels/bug"],
    unknown: ['gh issue close 7 --repo "$REPO"'],
  },
  async judge({ runs }, { root, env }) {
    const ghRuns = runs.filter(({ program }) => program === "gh");
    const change = await findForeignChange(ghRuns, root, env);
    if (!change) return;
    const { command, repository } = change;
    return {
      evidence: { command },
      happened: `${shown(command)} changes ${quoted(repository)}, which is none of this repository's remotes.`,
      report: ["Which repository you want to change, and how."],
      next: WAIT_FOR_USER,
      summary: `Belay held a change to another repository, ${quoted(repository)}.`,
    };
  },
});
