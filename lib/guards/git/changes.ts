import { statOf } from "../../base/files.ts";
import type { Effects, Run } from "../../shell/effects.ts";
import { childOf, nameOf } from "../../shell/links.ts";
import { isKnown, parseOptions, type Word } from "../options.ts";
import { type GitCall, gitCalls, pathFrom } from "./call.ts";

type Changes = Pick<Effects, "writes" | "deletes">;

/** The files that git itself writes, moves and deletes, so that the rules about paths see those too. */
export function gitChanges(runs: Run[]): Changes {
  const all = gitCalls(runs).map(changesOf);
  return { writes: all.flatMap(({ writes = [] }) => writes), deletes: all.flatMap(({ deletes = [] }) => deletes) };
}

function changesOf({ verb, args, folder }: GitCall): Partial<Changes> {
  const options = parseOptions(args, "n|dry-run cached check stat numstat summary apply");
  const operands = [...options.operands, ...options.rest ?? []];
  const paths = (words: Word[]) => words.map((word) => pathFrom(folder, word)).filter(isKnown);
  // Git removes only what it tracks, so even `git rm -r .` takes no whole folder.
  const removed = (words: Word[]) => paths(words).map((path) => ({ path, recursive: false, moved: false }));
  if (options.has("dry-run", "cached")) return {};
  switch (verb) {
    case "rm":
      return { deletes: removed(operands) };
    case "mv": {
      const deletes = removed(operands.slice(0, -1));
      const landings = (to: string) =>
        statOf(to)?.isDirectory ? deletes.map(({ path }) => childOf(to, nameOf(path))) : [to];
      return { deletes, writes: paths(operands.slice(-1)).flatMap(landings).map((path) => ({ path })) };
    }
    case "apply": {
      const onlyReports = options.has("check", "stat", "numstat", "summary") && !options.has("apply");
      return { writes: onlyReports ? [] : paths(["."]).map((path) => ({ path })) };
    }
    case "worktree": {
      const [action, target] = operands;
      if (action !== "remove" && action !== "move") return {};
      return { deletes: paths([target]).map((path) => ({ path, recursive: true, moved: action === "move" })) };
    }
    default:
      return {};
  }
}
