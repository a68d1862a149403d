import { quoted } from "../../../../base/text.ts";
import { ownCalls } from "../../own_calls.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const selfPermit = defineRule({
  id: "self-permit",
  severity: "block",
  why: "Only the user decides what the agent may run without a prompt.",
  fixtures: {
    clean: ["belay status", "belay permit --dry-run"],
    flagged: ["belay permit --yes", "env -i ~/.local/bin/belay permit"],
    unknown: ['belay "$VERB"'],
  },
  judge({ runs }) {
    const command = ownCalls(runs).find(({ verb }) => verb === "permit")?.command;
    if (!command) return;
    return {
      evidence: { command },
      happened: `${shown(command)} would change the agent's own permissions.`,
      report: ["They can run it themselves, in a terminal of their own."],
      next: "Go on without it.",
      summary: `Belay refused ${quoted(command, 80)}, which only you can run, in a terminal of your own.`,
    };
  },
});
