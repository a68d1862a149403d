import { listed, oneLine, quoted, withoutTags } from "../../../../base/text.ts";
import { gitCalls } from "../../git/call.ts";
import { findLoss } from "../../git/loss.ts";
import { defineRule, type Objection } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const gitDiscard = defineRule({
  id: "git-discard",
  severity: "halt-and-report",
  why: "Git keeps no copy of uncommitted work, and some of it may be the user's.",
  fixtures: {
    clean: ["git clean -nd", "git restore --staged .", "git stash -u && git reset --hard"],
    flagged: ["git reset --hard", "git clean -fd", "git checkout -- ."],
    unknown: ['git checkout -- "$FILE"'],
  },
  async judge({ runs, call }, context) {
    const loss = await findLoss(gitCalls(runs), call.cwd, context);
    if (!loss) return;
    const { command } = loss;
    const common: Omit<Objection, "happened" | "summary"> = {
      evidence: { command },
      report: ["Which uncommitted changes would be lost, and why you want to drop them."],
      next: "Set the work aside with `git stash push -u` instead, or wait for the user's answer.",
    };
    if ("doubt" in loss) {
      const doubt = withoutTags(oneLine(loss.doubt));
      return {
        ...common,
        leaveToUser: true,
        happened: `${shown(command)} discards uncommitted work. Git could not say whether there is any: ${doubt}`,
        summary: `Belay held ${quoted(command, 80)}: it may discard work.`,
      };
    }
    const lost = listed(loss.lost.map((path) => quoted(path, 80)));
    return {
      ...common,
      happened: `${shown(command)} discards uncommitted work: ${lost}.`,
      summary: `Belay held ${quoted(command, 80)}: it would discard ${lost}.`,
    };
  },
});
