/** Tries the expression of `find` on a real file, for a rule that asks whether that file would be picked. */
import { lstatOf } from "../../base/files.ts";
import type { Search } from "../interpreter/recorder.ts";
import { childOf } from "../spelled_paths.ts";
import { type Candidate, type Expression, type FindAction, YES } from "./find_expression.ts";

/** The search below `folder`, which the command spells as `start`, for the entries that reach `action`. */
export function searchFor(action: FindAction, expression: Expression, start: string, folder: string): Search {
  function actionsOn(entry: Candidate): FindAction[] {
    const reached: FindAction[] = [];
    if (entry.depth < expression.minDepth) return reached;
    expression.test(entry, YES, (each, certainty) => certainty === YES && reached.push(each));
    return reached;
  }

  function reaches(file: string, withContents: boolean): boolean {
    const names = file.slice(folder.length).split("/").filter(Boolean);
    const deepest = Math.min(names.length, expression.maxDepth);
    for (let depth = 1; depth <= deepest; depth++) {
      const relative = names.slice(0, depth).join("/");
      const isFile = depth === names.length;
      const info = () => lstatOf(childOf(folder, relative));
      const actions = actionsOn({ path: childOf(start, relative), depth, type: isFile ? "f" : "d", info });
      if (actions.includes(action) && (isFile || withContents)) return true;
      if (actions.some(({ name }) => name === "-prune")) return false;
    }
    return false;
  }

  return { folder, reaches };
}
