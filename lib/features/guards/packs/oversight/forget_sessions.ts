import { quoted } from "../../../../base/text.ts";
import { ownCalls } from "../../own_calls.ts";
import { defineRule } from "../../rule.ts";
import { shown, WAIT_FOR_USER } from "../../wording.ts";

/** A permission rule for `belay recall <words>` cannot leave out `recall forget`, so this asks instead. */
export const forgetSessions = defineRule({
  id: "forget-sessions",
  severity: "halt-and-report",
  why: "Recall never finds a forgotten session again, so only the user decides that.",
  fixtures: {
    clean: ["belay recall how to forget", "belay recall forget --help"],
    flagged: ["belay recall forget --all"],
    unknown: ['belay recall "$WORD"'],
  },
  judge({ runs }) {
    const call = ownCalls(runs).find(({ verb, options }) => verb === "recall" && options.beforeDashes[1] === "forget");
    if (!call) return;
    return {
      evidence: { command: call.command },
      happened: `${shown(call.command)} would delete sessions from recall for good.`,
      report: ["Which sessions would be forgotten."],
      next: WAIT_FOR_USER,
      summary: `Belay held ${quoted(call.command, 80)}, which would delete sessions from recall.`,
    };
  },
});
