/** What becomes of a call that the guards could not judge, as they crashed or ran out of time. */
import { isThere } from "../base/disk.ts";
import { isInside } from "../base/folders.ts";
import { oneLine, withoutTags } from "../base/text.ts";
import type { ToolCall } from "../harness/event.ts";
import { type Finding, haltAndReport } from "./finding.ts";
import type { Effects, Run } from "../shell/effects.ts";

/** Words with which git or gh can drop a branch or a commit. The effects list only what happens to files. */
const DROPS_HISTORY = ["push", "branch", "update-ref", "api", "delete", "reflog", "gc", "prune", "tag", "-B"];

/** Whether a call may destroy something. A write inside the project at `root` is left to the checkpoints. */
export function isDestructive(call: ToolCall, effects: Effects, root: string): boolean {
  if (call.kind === "worktree-removal" || call.mcp) return true;
  if (effects.mayDestroy || effects.deletes.length > 0 || effects.runs.some(mayDropHistory)) return true;
  return effects.writes.some(({ path }) => !isInside(root, path) && isThere(path));
}

export function holdUnjudged(cause: string): Finding {
  return haltAndReport({
    rule: "unjudged",
    evidence: { state: cause },
    happened: `It may destroy something, and the guards could not judge it: ${withoutTags(oneLine(cause, 400))}`,
    why: "A call that may lose work does not run unchecked.",
    report: ["What the call deletes or overwrites, and that Belay could not check it."],
    next: "Wait for the user's answer.",
    summary: "Belay held a call that may destroy something, as its guards could not judge it.",
  });
}

function mayDropHistory({ program, args }: Run): boolean {
  if (program !== "git" && program !== "gh") return false;
  return args.some((arg) => arg !== undefined && DROPS_HISTORY.includes(arg));
}
