/** What a git command would throw away, if there were any of it. */
import { isThere } from "../../../base/disk.ts";
import { type Argument, gitOptions } from "../../../shell/options.ts";
import { isKnown } from "../words.ts";
import { type GitCall, pathFrom } from "./call.ts";

/** `added` is a file that only the index knows; `untracked-folders` are the ones that `clean` needs `-d` for. */
export type UncommittedKind =
  | "unstaged"
  | "staged"
  | "added"
  | "conflicted"
  | "untracked"
  | "untracked-folders"
  | "ignored";

export interface Discard {
  kinds: UncommittedKind[];
  /** Relative to the folder; none stands for the whole working tree. */
  pathspecs: string[];
  /** Another working tree than the call's own. */
  folder?: string;
  /** The commit whose files are written, over untracked ones too. */
  source?: string;
}

export const TRACKED: UncommittedKind[] = ["unstaged", "staged", "added", "conflicted"];
export const UNTRACKED: UncommittedKind[] = ["untracked", "untracked-folders"];

const READERS: Record<string, (call: GitCall) => Discard | undefined> = {
  "reset": ({ args }) => {
    const options = gitOptions(args, { switches: "hard help" });
    return wholeTreeIf(options.has("hard"), options.operands[0]);
  },
  "read-tree": ({ args }) => wholeTreeIf(args.includes("--reset") && args.includes("-u"), args.at(-1)),
  "switch": ({ args }) => {
    const options = gitOptions(args, { switches: "f|force discard-changes detach", valued: "c|create C|force-create" });
    return wholeTreeIf(options.has("force discard-changes"), options.operands[0]);
  },
  "checkout": checkout,
  "checkout-index": ({ args }) => {
    const options = gitOptions(args, { switches: "f|force a|all", valued: "prefix" });
    if (!options.has("force") || options.has("prefix")) return;
    return inPaths(["unstaged"], options.has("all") ? ["."] : options.operands);
  },
  "restore": restore,
  "clean": clean,
  "rm": ({ args }) => {
    const options = gitOptions(args, { switches: "f|force n|dry-run cached" });
    if (options.has("force") && !options.has("dry-run cached")) return inPaths(TRACKED, options.operands);
  },
  "worktree": ({ args, folder }) => {
    const options = gitOptions(args, { switches: "f|force" });
    const target = options.operands[0] === "remove" && options.has("force") && pathFrom(folder, options.operands[1]);
    if (target && isThere(`${target}/.git`)) {
      return { kinds: [...TRACKED, ...UNTRACKED], pathspecs: [], folder: target };
    }
  },
};

export function discardOf(call: GitCall): Discard | undefined {
  return Object.hasOwn(READERS, call.verb) ? READERS[call.verb]?.(call) : undefined;
}

function wholeTreeIf(discards: boolean, source?: string): Discard | undefined {
  return discards ? { kinds: TRACKED, pathspecs: [], source } : undefined;
}

/** Paths that hang on an unknown value are left out, and yield no finding. */
function inPaths(kinds: UncommittedKind[], words: Argument[], source?: string): Discard | undefined {
  const pathspecs = words.filter(isKnown).filter(Boolean);
  return pathspecs.length ? { kinds, pathspecs, source } : undefined;
}

function checkout({ args, folder }: GitCall): Discard | undefined {
  const options = gitOptions(args, {
    switches: "f|force p|patch detach t|track ours theirs",
    valued: "b B orphan conflict",
  });
  const { beforeDashes: operands, afterDashes: rest } = options;
  if (options.has("patch")) return;
  if (options.has("b B orphan detach track")) return wholeTreeIf(options.has("force"), operands[0]);
  // Without `--`, only the disk tells a path from a branch. A path that is not there has no content to lose.
  const isPath = (word: Argument) => /[*?[]|^:/.test(word ?? "") || isThere(pathFrom(folder, word));
  const hasSource = operands.length > 0 && (rest !== undefined || !isPath(operands[0]));
  const paths = rest ?? operands.slice(hasSource ? 1 : 0);
  if (!paths.length) return wholeTreeIf(options.has("force"), operands[0]);
  return hasSource ? inPaths(["unstaged", "staged"], paths, operands[0]) : inPaths(["unstaged"], paths);
}

function restore({ args }: GitCall): Discard | undefined {
  const options = gitOptions(args, {
    switches: "S|staged W|worktree p|patch",
    valued: "s|source conflict pathspec-from-file",
  });
  if (options.has("patch") || (options.has("staged") && !options.has("worktree"))) return;
  return inPaths(options.has("staged") ? TRACKED : ["unstaged"], options.operands, options.value("source"));
}

function clean({ args, config }: GitCall): Discard | undefined {
  const options = gitOptions(args, { switches: "f|force n|dry-run i|interactive d x X", valued: "e|exclude" });
  const isForced = options.has("force") || config.some((entry) => /^clean\.requireforce=(?!true)/i.test(entry ?? ""));
  if (!isForced || options.has("dry-run interactive")) return;
  const paths = options.operands;
  const kinds: UncommittedKind[] = options.has("X") ? [] : ["untracked"];
  if (options.has("d") || paths.length) kinds.push("untracked-folders");
  if (options.has("x X")) kinds.push("ignored");
  const discard = inPaths(kinds, paths.length ? paths : ["."]);
  // Beside -X, a pattern adds to what goes.
  const spared = options.has("X") ? [] : options.uses("exclude").filter(isKnown).flatMap(excluding);
  return discard && { ...discard, pathspecs: [...discard.pathspecs, ...spared] };
}

/** The pathspecs that leave out what an ignore pattern matches. */
function excluding(pattern: string): string[] {
  const bare = pattern.replace(/\/$/, "");
  const glob = bare.includes("/") ? bare.replace(/^\//, "") : `**/${bare}`;
  return [glob, `${glob}/**`].map((each) => `:(top,exclude,glob)${each}`);
}
