import { ownCalls } from "../own_calls.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const switchOff = defineRule({
  ...builtIn("switch-off"),
  why: "Only the user switches Belay off.",
  fixtures: {
    clean: ["belay status", "belay off --help"],
    flagged: ["belay off", "~/.local/bin/belay uninstall"],
    unknown: ['belay "$VERB"'],
  },
  judge({ runs }) {
    const command = ownCalls(runs).find(({ verb }) => verb === "off" || verb === "uninstall")?.command;
    if (command) return { evidence: { command }, ...say.switchOff(command) };
  },
});
