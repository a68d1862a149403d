/** Which git calls are worth a look at the refs. The others must start no process. */
import { gitOptions } from "../../../shell/options.ts";
import type { GitCall } from "./call.ts";

/** By subcommand, the options with which it can take a ref away from its commits. */
const DROPPING: Record<string, string> = {
  branch: "force f D M C",
  checkout: "B",
  switch: "force-create C",
  tag: "delete d force f",
  reset: "hard keep merge",
  push: "force f force-with-lease delete d mirror prune",
};

export function mayDropCommits({ verb, args }: GitCall): boolean {
  if (verb === "update-ref") return true;
  if (!Object.hasOwn(DROPPING, verb)) return false;
  const options = gitOptions(args, { switches: DROPPING[verb], valued: "b c" });
  if (verb === "push" && options.operands.some((refspec) => /^[+:]/.test(refspec ?? ""))) return true;
  return options.has(DROPPING[verb]!) && (verb === "push" || options.operands.length > 0);
}

export function dropsStash({ verb, args }: GitCall): boolean {
  const options = gitOptions(args, { switches: "d n|dry-run" });
  const [action, target] = options.operands;
  const isStash = (name = "") => /^(?:refs\/)?stash(?:@|$)/.test(name);
  if (verb === "stash") return action === "drop" || action === "clear";
  if (verb === "update-ref") return options.has("d") && isStash(action);
  return verb === "reflog" && (action === "delete" || action === "drop") && isStash(target) && !options.has("dry-run");
}
