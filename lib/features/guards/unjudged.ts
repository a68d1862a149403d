/** What becomes of a call that the guards could not judge, as they crashed or ran out of time. */
import { isInside } from "../../base/folders.ts";
import type { ToolCall } from "../../harness/event.ts";
import { type Finding, haltAndReport } from "../../runtime/finding.ts";
import type { Effects, Run } from "../../shell/effects.ts";
import { isThere } from "./disk.ts";
import * as say from "./wording.ts";

/** Words with which git or gh can drop a branch or a commit. The effects list only what happens to files. */
const DROPS_HISTORY = ["push", "branch", "update-ref", "api", "delete"];

/** Whether a call may destroy something. A write inside the project at `root` is left to the checkpoints. */
export function isDestructive(call: ToolCall, effects: Effects, root: string): boolean {
  if (call.kind === "worktree-removal" || call.mcp) return true;
  if (effects.mayDestroy || effects.deletes.length > 0 || effects.runs.some(mayDropHistory)) return true;
  return effects.writes.some(({ path }) => !isInside(root, path) && isThere(path));
}

export function holdUnjudged(cause: string): Finding {
  return haltAndReport({ rule: "unjudged", evidence: { state: cause }, ...say.unjudged(cause) });
}

function mayDropHistory({ program, args }: Run): boolean {
  if (program !== "git" && program !== "gh") return false;
  return args.some((arg) => arg !== undefined && DROPS_HISTORY.includes(arg));
}
