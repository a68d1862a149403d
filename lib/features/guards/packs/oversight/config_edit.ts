import { EXAMPLE_PLACES } from "../../../../harness/places.ts";
import { changedPaths } from "../../path_patterns.ts";
import { configFiles } from "../../protected.ts";
import { defineRule } from "../../rule.ts";
import { shown, WAIT_FOR_USER } from "../../wording.ts";

export const configEdit = defineRule({
  id: "config-edit",
  severity: "halt-and-report",
  why: "This file decides which checks and hooks watch over your work, so it is the user's to change.",
  fixtures: {
    clean: ["cat belay.toml"],
    flagged: [{ path: "belay.toml", text: "[checks]" }, `echo {} > ${EXAMPLE_PLACES.hookConfig}`],
    unknown: ['echo {} > "$CONFIG"'],
  },
  judge(action, context) {
    if (!changedPaths(action).length) return;
    const [path] = context.paths.touched(configFiles(context), action);
    if (!path) return;
    return {
      evidence: { path },
      happened: `It changes ${shown(path)}, which configures Belay or the harness's hooks.`,
      report: ["What you want to change in that file, and why."],
      next: WAIT_FOR_USER,
      summary: `Belay held a change to ${shown(path)}.`,
    };
  },
});
