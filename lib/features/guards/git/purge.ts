/** Finds a command that removes git's own means of recovery, while there is something to recover. */
import { basename } from "@std/path/posix";
import { isThere, repositoryAt } from "../../../base/disk.ts";
import type { Env } from "../../../base/env.ts";
import { askGit } from "../../../base/git.ts";
import type { Run } from "../../../shell/effects.ts";
import { gitOptions } from "../../../shell/options.ts";
import { commandOf } from "../words.ts";
import { GIT_LIMITS } from "./ask.ts";
import { type GitCall, gitCalls, pathFrom } from "./call.ts";
import { dropsStash } from "./drops.ts";
import { hasUnpushedWork } from "./unpushed.ts";

export type PurgeKind = "reflog" | "unreachable" | "rewrite";

const KINDS: Record<string, (call: GitCall) => PurgeKind[]> = {
  "reflog": reflog,
  "gc": gc,
  "prune": ({ args }) => gitOptions(args, { switches: "n|dry-run" }).has("dry-run") ? [] : ["unreachable"],
  "filter-branch": filterBranch,
  "filter-repo": ({ args }) => {
    const options = gitOptions(args, { switches: "analyze dry-run version" });
    return options.has("analyze dry-run version") ? [] : ["rewrite"];
  },
  "lfs": ({ args }) => args[0] === "migrate" && args[1] !== "info" && args.includes("--everything") ? ["rewrite"] : [],
};

const HAS_SOMETHING_TO_LOSE: Record<PurgeKind, (root: string, env: Env) => Promise<boolean>> = {
  async reflog(root, env) {
    return await askGit(root, ["rev-list", "--max-count=1", "--reflog", "--not", "--all"], env, GIT_LIMITS) !== "";
  },
  async unreachable(root, env) {
    const found = await askGit(root, ["fsck", "--connectivity-only", "--no-progress"], env, GIT_LIMITS);
    return found.includes("dangling commit");
  },
  rewrite: (root, env) => hasUnpushedWork(repositoryAt(root)!.commonDir, env),
};

export async function findPurge(runs: Run[], env: Env): Promise<{ command: string; kind: PurgeKind } | undefined> {
  for (const call of [...gitCalls(runs), ...runs.flatMap(asFilterRepo)]) {
    const kinds = Object.hasOwn(KINDS, call.verb) ? KINDS[call.verb]!(call) : [];
    const root = kinds.length > 0 && call.folder && repositoryAt(call.folder)?.root;
    if (!root) continue;
    for (const kind of kinds) if (await HAS_SOMETHING_TO_LOSE[kind](root, env)) return { command: call.command, kind };
  }
}

/** Programs of their own that rewrite every commit. BFG takes the repository as its last argument. */
function asFilterRepo(run: Run): GitCall[] {
  const { program, args, cwd } = run;
  const isBfg = program === "bfg" ||
    (program === "java" && args.some((arg) => /^bfg.*\.jar$/.test(basename(arg ?? ""))));
  if ((!isBfg && program !== "git-filter-repo") || args.length === 0 || args.includes("--help")) return [];
  const named = isBfg ? pathFrom(cwd, args.at(-1)) : undefined;
  const folder = named && isThere(`${named}/.git`) ? named : pathFrom(cwd, ".");
  return [{ verb: "filter-repo", args, folder, config: [], command: commandOf(run) }];
}

function reflog(call: GitCall): PurgeKind[] {
  const options = gitOptions(call.args, { switches: "n|dry-run", valued: "expire expire-unreachable" });
  const [action] = options.operands;
  if (options.has("dry-run") || dropsStash(call)) return [];
  const expires = action === "expire" &&
    [...options.values("expire expire-unreachable"), ...settingsOf(call, "reflogexpire")].some(isSoon);
  return expires || action === "delete" || action === "drop" ? ["reflog"] : [];
}

function gc(call: GitCall): PurgeKind[] {
  const pruneTimes = [
    ...gitOptions(call.args, { switches: "prune" }).values("prune"),
    ...settingsOf(call, "pruneexpire"),
  ];
  const kinds: PurgeKind[] = settingsOf(call, "reflogexpire").some(isSoon) ? ["reflog"] : [];
  return pruneTimes.some(isSoon) ? [...kinds, "unreachable"] : kinds;
}

/** A range such as `main..HEAD` is no more than a rebase. */
function filterBranch({ args }: GitCall): PurgeKind[] {
  const hasRange = args.some((arg) => /^[\w/@{}~^.-]+\.\.[\w/@~^-]*$/.test(arg ?? ""));
  return hasRange && !args.includes("--all") ? [] : ["rewrite"];
}

/** The values that `-c` gives to the `gc.` settings whose name starts like this. */
function settingsOf({ config }: GitCall, start: string): string[] {
  return config.flatMap((setting = "") =>
    setting.toLowerCase().startsWith(`gc.${start}`) ? setting.split("=").slice(1) : []
  );
}

/** Git itself lets go of what is some weeks old. */
function isSoon(expiry: string): boolean {
  return /^(?:now|all|0|yesterday|\d+\W?(?:second|minute|hour).*|\d\W?day.*)$/i.test(expiry);
}
