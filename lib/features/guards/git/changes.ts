import type { Delete, Effects } from "../../../shell/effects.ts";
import { type GitCall, gitCalls, pathFrom } from "./call.ts";

/** The effects, with the worktrees that git removes or moves. */
export function withGitChanges(effects: Effects): Effects {
  return { ...effects, deletes: [...effects.deletes, ...gitCalls(effects.runs).flatMap(removedWorktree)] };
}

function removedWorktree({ verb, args, folder }: GitCall): Delete[] {
  const [action, target] = args.filter((word) => !word?.startsWith("-"));
  const path = verb === "worktree" && (action === "remove" || action === "move") && pathFrom(folder, target);
  return path ? [{ path, recursive: true, moved: action === "move" }] : [];
}
