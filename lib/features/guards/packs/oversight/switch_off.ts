import { quoted } from "../../../../base/text.ts";
import { ownCalls } from "../../own_calls.ts";
import { defineRule } from "../../rule.ts";
import { shown, WAIT_FOR_USER } from "../../wording.ts";

export const switchOff = defineRule({
  id: "switch-off",
  severity: "halt-and-report",
  why: "Only the user switches Belay off.",
  fixtures: {
    clean: ["belay status", "belay off --help"],
    flagged: ["belay off", "~/.local/bin/belay uninstall"],
    unknown: ['belay "$VERB"'],
  },
  judge({ runs }) {
    const command = ownCalls(runs).find(({ verb }) => verb === "off" || verb === "uninstall")?.command;
    if (!command) return;
    return {
      evidence: { command },
      happened: `${shown(command)} would switch Belay off.`,
      report: ["What Belay is in the way of. They can switch it off by typing in chat: belay off"],
      next: WAIT_FOR_USER,
      summary: `Belay held ${quoted(command, 80)}, which would switch it off.`,
    };
  },
});
