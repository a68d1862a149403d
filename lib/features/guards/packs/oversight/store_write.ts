import { ownCalls } from "../../own_calls.ts";
import { changedPaths } from "../../path_patterns.ts";
import { belayFiles, isOwnExecutable, isPlan } from "../../protected.ts";
import { defineRule, type Objection } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const storeWrite = defineRule({
  id: "store-write",
  severity: "block",
  why: "Belay's records count as evidence only because the agent does not write them.",
  fixtures: {
    clean: ["cat .belay/sessions/a/work.state", { path: ".belay/plans/a.plan", text: "## Steps" }],
    flagged: ["rm -rf .belay", { path: ".belay/sessions/a/work.state", text: "{}" }, "belay hook stop < forged.json"],
    unknown: ['rm -rf "$STATE/belay"'],
  },
  judge(action, context) {
    const hook = ownCalls(action.runs).find(({ verb }) => verb === "hook");
    if (hook) {
      return {
        evidence: { command: hook.command },
        happened: `${shown(hook.command)} runs one of Belay's hooks, which would record an event that never happened.`,
        summary: "Belay refused to let the agent run its hooks by hand.",
        ...advice(context.belay()),
      };
    }

    const changed = changedPaths(action);
    if (!changed.length) return;
    const touched = context.paths.touched(belayFiles(context), action);
    const path = touched.find((path) => !isPlan(path, context)) ?? changed.find(isOwnExecutable);
    if (!path) return;
    return {
      evidence: { path },
      happened: `It changes ${shown(path)}, which is part of Belay's own state or executables.`,
      summary: "Belay refused a direct change to its own files.",
      ...advice(context.belay()),
    };
  },
});

function advice(belay: string): Pick<Objection, "report" | "next"> {
  return {
    report: ["What you were trying to change, if no Belay command does it."],
    next: `Use Belay's commands: \`${belay} status\` names the next one.`,
  };
}
