/** Finds a forced push to the default branch, or its deletion. */
import type { Env } from "../../../base/env.ts";
import type { Run } from "../../../shell/effects.ts";
import { isThere } from "../../../base/disk.ts";
import { API_OPTIONS } from "../gh.ts";
import { type Argument, gitOptions } from "../../../shell/options.ts";
import { commandOf, isKnown } from "../words.ts";
import { type Branches, readBranches } from "./branches.ts";
import { type GitCall, gitCalls, pathFrom } from "./call.ts";

export interface BranchRewrite {
  command: string;
  branch: string;
  deletes: boolean;
}

/** A branch that a call overwrites or deletes. `HEAD` is the current one, `""` its upstream, and `*` a wildcard. */
interface Target {
  name: string;
  deletes: boolean;
  remote?: string;
}

export const PUSH_OPTIONS = {
  switches:
    "f|force force-with-lease force-if-includes follow-tags d|delete n|dry-run mirror prune all branches tags atomic",
  valued: "repo o|push-option receive-pack exec recurse-submodules",
};

export async function findRewrite(runs: Run[], env: Env): Promise<BranchRewrite | undefined> {
  const known = new Map<string | undefined, Branches>();
  /** By folder, the branch that an earlier part of the command has switched to. */
  const switched = new Map<string | undefined, Argument>();
  for (const run of runs) {
    if (run.program === "gh" && run.args.slice(0, 2).join(" ") === "pr checkout") {
      switched.set(pathFrom(run.cwd, "."), undefined);
    }
    const [call] = callsWithApiPushes([run]);
    if (!call) continue;
    const { folder, command } = call;
    for (const branch of switchesTo(call)) switched.set(folder, branch);
    for (const worktree of addedWorktree(call)) switched.set(worktree, undefined);
    for (const target of targetsOf(call)) {
      const branches = known.get(folder) ?? await readBranches(folder, env);
      known.set(folder, branches);
      const defaults = branches.defaultsOf(target.remote ?? branches.current?.remote);
      let name: string | undefined = target.name;
      if (name === "" || name === "HEAD") {
        const current = name === "" ? branches.current?.pushesTo : branches.current?.name;
        // Where git cannot name the current branch, it may well be the default one.
        const assumed = branches.isKnown || folder === undefined ? current : defaults[0];
        name = switched.has(folder) ? switched.get(folder) : assumed;
      }
      const branch = defaults.find((each) => name !== undefined && covers(name, each));
      if (branch) return { command, branch, deletes: target.deletes };
    }
  }
}

/** The git calls, and the pushes that calls of `gh api` amount to. */
export function callsWithApiPushes(runs: Run[]): GitCall[] {
  return runs.flatMap((run) => run.program === "gh" ? apiPush(run) : gitCalls([run]));
}

/** The push that a `gh api` call on a branch amounts to. */
function apiPush(run: Run): GitCall[] {
  const options = gitOptions(run.args.slice(1), API_OPTIONS);
  const branch = /\/git\/refs\/heads\/([^?]+)/.exec(options.operands[0] ?? "")?.[1];
  const isDeleted = options.uses("method").at(-1)?.toUpperCase() === "DELETE";
  const isForced = options.uses("field raw-field").includes("force=true");
  if (run.args[0] !== "api" || !branch || options.has("help") || !(isDeleted || isForced)) return [];
  const args = ["origin", (isDeleted ? ":" : "+") + branch.replace("{branch}", "HEAD")];
  return [{ verb: "push", args, folder: pathFrom(run.cwd, "."), config: [], command: commandOf(run) }];
}

function covers(pattern: string, branch: string): boolean {
  const [start = "", end] = pattern.split("*");
  return end === undefined ? pattern === branch : branch.startsWith(start) && branch.endsWith(end);
}

function addedWorktree({ verb, args, folder }: GitCall): string[] {
  const [action, path] = verb === "worktree" ? gitOptions(args, { valued: "b B reason" }).operands : [];
  return action === "add" ? [pathFrom(folder, path)].filter(isKnown) : [];
}

function switchesTo({ verb, args, folder }: GitCall): Argument[] {
  if (verb === "branch") {
    const options = gitOptions(args, { switches: "m|move M" });
    return options.has("move M") && options.operands.length === 1 ? options.operands : [];
  }
  if (verb !== "checkout" && verb !== "switch") return [];
  const options = gitOptions(args, { valued: "b B c|create C|force-create orphan" });
  const created = options.uses("b B create force-create orphan");
  if (created.length) return created;
  const isPath = verb === "checkout" && isThere(pathFrom(folder, options.operands[0]));
  return options.operands.length === 1 && !options.afterDashes?.length && !isPath ? options.operands : [];
}

function targetsOf({ verb, args }: GitCall): Target[] {
  if (verb === "push") return pushTargets(args);
  const options = gitOptions(args, { switches: "d|delete D r|remotes" });
  const names = options.operands.filter(isKnown);
  if (!options.has("delete D") || options.has("remotes")) return [];
  if (verb === "branch") return names.map((name) => ({ name, deletes: true }));
  const heads = verb === "update-ref" ? names.filter((name) => name.startsWith("refs/heads/")) : [];
  return heads.map((name) => ({ name: branchOf(name), deletes: true }));
}

function pushTargets(args: Argument[]): Target[] {
  const options = gitOptions(args, PUSH_OPTIONS);
  const words = options.operands;
  const [remote, ...refspecs] = words;
  const leases = options.uses("force-with-lease");
  // A lease that names a branch forces only that one.
  const leasesAll = leases.some((lease) => !lease);
  const leased = new Set(leases.filter(isKnown).map((lease) => branchOf(lease.split(":")[0] ?? "")));
  const isForced = (name: string) =>
    options.has("force") ||
    leasesAll || leased.has(name) || (leased.size > 0 && ["", "HEAD", "*"].includes(name));
  const forced = (name: string) => isForced(name) ? [{ name, remote, deletes: false }] : [];
  if (options.has("dry-run")) return [];
  if (options.has("mirror")) return [{ name: "*", remote, deletes: false }];
  if (options.has("all branches")) return forced("*");
  // A lone unknown word could hold a branch as well as the remote.
  if (!refspecs.length) return options.has("tags") || words.includes(undefined) ? [] : forced("");
  return refspecs.filter(isKnown).flatMap((refspec) => {
    const [source, destination] = refspec.replace(/^\+/, "").split(":");
    const name = branchOf(destination || source || "*");
    const deletes = options.has("delete") || (source === "" && Boolean(destination));
    return deletes || refspec.startsWith("+") ? [{ name, remote, deletes }] : forced(name);
  });
}

export function branchOf(ref: string): string {
  if (ref === "@") return "HEAD";
  if (ref === "refs/*") return "*";
  return ref.replace(/^(?:refs\/)?heads\//, "");
}
