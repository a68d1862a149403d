import { names } from "../../../../base/lists.ts";
import { listed, quoted } from "../../../../base/text.ts";
import { gitCalls } from "../../git/call.ts";
import { dropsStash } from "../../git/drops.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const stashDrop = defineRule({
  id: "stash-drop",
  severity: "halt-and-report",
  why: "This stash is the only copy of its work, which may be the user's.",
  concerns: { programs: names("git") },
  fixtures: {
    given: "history",
    clean: ["git stash pop", "git stash apply && git stash drop"],
    flagged: ["git stash drop", "git stash clear"],
    unknown: ['git stash drop "$ENTRY"'],
  },
  async judge({ runs }, context) {
    const calls = gitCalls(runs);
    if (!calls.some(dropsStash)) return;
    const { findLostStash } = await import("../../git/stashes.ts");
    const loss = await findLostStash(calls, context);
    if (!loss) return;
    const { command, name, subject, files } = loss;
    const what = `${name} (${quoted(subject, 80)})`;
    return {
      evidence: { command },
      happened: `${shown(command)} drops ${what}, with changes to ${listed(files.map((path) => quoted(path, 80)))}.`,
      report: ["What the stash holds, and why it is no longer needed."],
      next: "Leave the stash where it is, as it is in nothing's way, or wait for the user's answer.",
      summary: `Belay held ${quoted(command, 80)}: it would drop the only copy of ${what}.`,
    };
  },
});
