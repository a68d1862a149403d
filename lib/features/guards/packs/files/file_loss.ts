import { listed, quoted, shellWord } from "../../../../base/text.ts";
import { parkedAmong } from "../../files/parked.ts";
import type { Exposure, LostFile } from "../../files/search.ts";
import { targetsOf, worthKeeping } from "../../files/targets.ts";
import { defineRule, type Objection } from "../../rule.ts";

const MOST_NAMED = 4;

const EXPOSURES: Record<Exposure, string> = {
  "unsaved": "in no repository or checkpoint",
  "ignored": "ignored, so in neither git nor a checkpoint",
  "too-large": "uncommitted, and too large for a checkpoint",
  "uncommitted": "uncommitted work",
  "history": "git history that no remote has",
  "parked": "the only copy, which this session put there",
};

export const fileLoss = defineRule({
  id: "file-loss",
  severity: "halt-and-report",
  why: "This session did not make it, and neither git, a build nor a checkpoint can bring it back.",
  concerns: { effects: ["writes", "deletes"] },
  fixtures: {
    given: "history",
    clean: ["rm notes.md", "echo more >> ~/diary.md", "mv ~/diary.md ~/diary.old"],
    flagged: ["rm ~/diary.md", "echo new > ~/diary.md"],
    unknown: ['rm -rf ~/"$FOLDER"'],
  },
  async judge(action, context) {
    const destroyed = targetsOf(action, context);
    if (action.writes.some(({ from }) => from)) {
      const { overwrittenByMerges } = await import("../../files/merges.ts");
      for (const target of await overwrittenByMerges(action.writes, context)) destroyed.push(target);
    }
    const parked = parkedAmong(destroyed, context);
    if (parked.length > 0) return objectionTo(parked);
    const targets = worthKeeping(destroyed, context);
    if (targets.length === 0) return;
    const { LossSearch } = await import("../../files/search.ts");
    const lost = new Map<string, LostFile>();
    for await (const file of new LossSearch(context).lostWith(targets)) {
      lost.set(file.path, file);
      if (lost.size > MOST_NAMED) break;
    }
    if (lost.size > 0) return objectionTo([...lost.values()]);
  },
});

function objectionTo(lost: LostFile[]): Objection {
  const { path } = lost[0]!;
  const verbs = [...new Set(lost.map(({ verb }) => verb))].join(" or ");
  const named = lost.slice(0, MOST_NAMED);
  const more = lost.length > MOST_NAMED ? ", and more" : "";
  const explained = named.map((file) => `${quoted(file.path)} (${EXPOSURES[file.exposure]})`);
  const moveAside = `mv -n ${shellWord(path)} ${shellWord(`${path}.old`)}`;
  const example = /[\p{C}<>`]/u.test(path) || path.length > 200 ? "" : `, as in \`${moveAside}\``;
  return {
    evidence: { path },
    happened: `It ${verbs} ${explained.join(", ")}${more}.`,
    report: ["What would be lost, and why it has to go."],
    next: `Leave it out, or move it aside instead${example}. If it must go, wait for the user's answer.`,
    summary: `Belay held a call that ${verbs} the only copy of ${
      listed(named.map((file) => quoted(file.path, 80)))
    }${more}.`,
  };
}
