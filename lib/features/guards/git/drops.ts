/** Which git calls are worth a look at the refs. The others must start no process. */
import { type Argument, gitOptions } from "../../../shell/options.ts";
import type { GitCall } from "./call.ts";

/** By subcommand, the options with which it can take a ref away from its commits. */
const DROPPING: Record<string, string> = {
  branch: "force f D M C",
  checkout: "B",
  worktree: "B",
  switch: "force-create C",
  tag: "delete d force f",
  reset: "hard keep merge",
  push: "force f force-with-lease delete d mirror prune",
};

export function mayDropCommits({ verb, args }: GitCall): boolean {
  if (verb === "update-ref") return true;
  if (verb === "fetch") return forcedFetches(args).length > 0;
  if (!Object.hasOwn(DROPPING, verb)) return false;
  const options = gitOptions(args, { switches: DROPPING[verb], valued: "b c" });
  if (verb === "push" && options.operands.some((refspec) => /^[+:]/.test(refspec ?? ""))) return true;
  return options.has(DROPPING[verb]!) && (verb === "push" || options.operands.length > 0);
}

/** The local branches that a fetch overwrites, each with the remote-tracking branch that it is set to. */
export function forcedFetches(args: Argument[]): { branch: string; source: string }[] {
  const options = gitOptions(args, { switches: "f|force dry-run", valued: "depth" });
  const [remote, ...refspecs] = options.has("dry-run") ? [] : options.operands;
  return refspecs.flatMap((refspec = "") => {
    const [, plus, source, branch] =
      /^(\+?)(?:refs\/heads\/)?([^:*]+):(?:refs\/heads\/)?(?!refs\/)([^:*]+)$/.exec(refspec) ?? [];
    return branch && (plus || options.has("force")) ? { branch, source: `${remote}/${source}` } : [];
  });
}

export function dropsStash({ verb, args }: GitCall): boolean {
  const options = gitOptions(args, { switches: "d n|dry-run" });
  const [action, target] = options.operands;
  const isStash = (name = "") => /^(?:refs\/)?stash(?:@|$)/.test(name);
  if (verb === "stash") return action === "drop" || action === "clear";
  if (verb === "update-ref") return options.has("d") && isStash(action);
  return verb === "reflog" && (action === "delete" || action === "drop") && isStash(target) && !options.has("dry-run");
}
