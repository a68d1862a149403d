import type { Effects } from "../../shell/effects.ts";
import { parseOptions } from "../options.ts";
import { gitCalls, pathFrom } from "./call.ts";

/** The effects, with the worktrees that git removes and the folders in which it applies a patch that was not read. */
export function withGitChanges(effects: Effects): Effects {
  const [writes, deletes] = [[...effects.writes], [...effects.deletes]];
  for (const { verb, args, folder } of gitCalls(effects.runs)) {
    const options = parseOptions(args, "cached check stat numstat summary");
    const [action, target] = [...options.operands, ...options.rest ?? []];
    const worktree = verb === "worktree" && (action === "remove" || action === "move") && pathFrom(folder, target);
    if (worktree) deletes.push({ path: worktree, recursive: true, moved: action === "move" });
    const applies = (verb === "apply" && !options.has("cached", "check", "stat", "numstat", "summary")) ||
      (verb === "am" && action !== undefined);
    if (applies && folder && !effects.writes.length) writes.push({ path: folder, tree: true });
  }
  return { ...effects, writes, deletes };
}
