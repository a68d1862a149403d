import { ownCalls } from "../own_calls.ts";
import { changedPaths } from "../path_patterns.ts";
import { belayFiles, isOwnExecutable, isPlan } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const storeWrite = defineRule({
  ...builtIn("store-write"),
  why: "Belay's records count as evidence only because the agent does not write them.",
  fixtures: {
    clean: ["cat .belay/sessions/a/work.state", { path: ".belay/plans/a.plan", text: "## Steps" }],
    flagged: ["rm -rf .belay", { path: ".belay/sessions/a/work.state", text: "{}" }, "belay hook stop < forged.json"],
    unknown: ['rm -rf "$STATE/belay"'],
  },
  judge(action, context) {
    const hook = ownCalls(action.runs).find(({ verb }) => verb === "hook");
    if (hook) return { evidence: { command: hook.command }, ...say.hookRun(hook.command, context.belay()) };
    const changed = changedPaths(action);
    if (!changed.length) return;
    const path = context.paths.touched(belayFiles(context), action).find((path) => !isPlan(path, context)) ??
      changed.find(isOwnExecutable);
    if (path) return { evidence: { path }, ...say.storeWrite(path, context.belay()) };
  },
});
