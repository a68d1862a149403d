/** What a push does to the remote's branches, as far as the last fetch shows them. */
import { gitOptions } from "../../../shell/options.ts";
import { isKnown } from "../words.ts";
import type { GitCall } from "./call.ts";
import { HEADS, type Refs, REMOTES, shortName } from "./refs.ts";
import { branchOf, PUSH_OPTIONS } from "./rewrite.ts";

export async function push({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, PUSH_OPTIONS);
  const [named, ...given] = options.operands;
  const usualTarget = refs.current && refs.pushTargetOf(refs.current);
  const usualRemote = usualTarget?.startsWith(REMOTES) ? shortName(usualTarget).split("/")[0] : "origin";
  const remote = options.operands.length > 0 ? named : usualRemote;
  if (options.has("dry-run") || remote === undefined) return;
  const prefix = `${REMOTES}${remote}/`;
  const pushesAll = options.has("mirror all branches") ||
    given.some((refspec) => /^\+?refs\/(?:heads\/)?\*/.test(refspec ?? ""));
  const isForced = options.has("force force-with-lease mirror") || (pushesAll && Boolean(given[0]?.startsWith("+")));

  let refspecs = given.filter(isKnown);
  if (pushesAll) refspecs = refs.namesBelow(HEADS);
  else if (given.length === 0 && !options.has("tags")) refspecs = ["HEAD"];

  for (const refspec of refspecs) {
    const [source = "", destination = source] = refspec.replace(/^\+/, "").split(":");
    const name = branchOf(destination) === "HEAD" ? refs.current && shortName(refs.current) : branchOf(destination);
    if (!name) continue;
    if (options.has("delete") || source === "") refs.delete(prefix + name, command);
    else if (isForced || refspec.startsWith("+")) await forcePush(refs, prefix + name, source, command);
    else await plainPush(refs, prefix + name, source);
  }
  if (!pushesAll || !options.has("mirror prune")) return;
  const local = new Set(refs.namesBelow(HEADS).map(shortName));
  for (const ref of refs.namesBelow(prefix)) if (!local.has(ref.slice(prefix.length))) refs.delete(ref, command);
}

/** A branch that the command has just committed to still has the commits that it had before. */
async function forcePush(refs: Refs, ref: string, source: string, command: string): Promise<void> {
  const sourceRef = refs.fullName(source);
  const tip = await refs.resolve(source) ?? (sourceRef && refs.beforeCommitOn(sourceRef));
  refs.force(ref, tip, command);
}

/** The remote keeps what it had, as it takes the push only if that adds to it. */
async function plainPush(refs: Refs, ref: string, source: string): Promise<void> {
  if (!refs.tipOf(ref)) return refs.set(ref, await refs.resolve(source));
  const tip = await refs.resolve(source);
  if (tip) refs.absorbed.push(tip);
}
