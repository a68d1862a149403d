/** What each git command does to the refs. */
import { repositoryAt } from "../../../base/disk.ts";
import type { Env } from "../../../base/env.ts";
import { gitOptions } from "../../../shell/options.ts";
import { isKnown } from "../words.ts";
import type { GitCall } from "./call.ts";
import { forcedFetches, mayDropCommits } from "./drops.ts";
import { push } from "./push.ts";
import { HEADS, Refs } from "./refs.ts";

type Move = (call: GitCall, refs: Refs) => void | Promise<void>;

const MOVES: Record<string, Move> = {
  "branch": branch,
  "checkout": switchBranch,
  "switch": switchBranch,
  "tag": tag,
  "reset": reset,
  "update-ref": updateRef,
  "push": push,
  "fetch": fetchInto,
  "worktree": addWorktree,
  "commit": (_call, refs) => refs.commit(),
  "pull": advance,
  "merge": absorb,
  "rebase": absorb,
  "cherry-pick": absorb,
};

/** The refs after the command, for each repository in which it may drop commits. */
export async function refsAfter(calls: GitCall[], env: Env): Promise<Refs[]> {
  const rootOf = ({ folder }: GitCall) => folder && repositoryAt(folder)?.root;
  const results: Refs[] = [];
  for (const root of new Set(calls.filter(mayDropCommits).map(rootOf))) {
    if (!root) continue;
    const refs = await Refs.read(root, env);
    const moving = calls.filter((call) => Object.hasOwn(MOVES, call.verb) && rootOf(call) === root);
    for (const call of moving) await MOVES[call.verb]!(call, refs);
    results.push(refs);
  }
  return results;
}

async function branch({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, {
    switches: "d|delete D f|force m|move M c|copy C r|remotes l|list a|all",
    valued: "u|set-upstream-to contains merged no-merged points-at sort format",
  });
  const { operands } = options;
  if (options.has("remotes list all set-upstream-to contains merged no-merged points-at")) return;
  const isForced = options.has("force D M C");
  if (options.has("delete D")) {
    // Git deletes neither the current branch nor, without force, one that is not merged.
    const doomed = isForced ? operands.filter(isKnown).map((name) => HEADS + name) : [];
    for (const ref of doomed) if (ref !== refs.current) refs.delete(ref, command);
    return;
  }
  const takesOldName = options.has("move M copy C");
  const [name, start] = takesOldName ? operands.toReversed() : operands;
  if (name === undefined || (!isForced && refs.tipOf(HEADS + name))) return;
  const source = operands.length > 1 ? start : "HEAD";
  refs.force(HEADS + name, await refs.resolve(source), command);
  const oldName = options.has("move M") && source ? refs.fullName(source) : undefined;
  if (!oldName || oldName === HEADS + name) return;
  refs.delete(oldName, command);
  if (refs.current === oldName) refs.current = HEADS + name;
}

async function switchBranch({ verb, args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, { switches: "d|detach", valued: "b B c|create C|force-create orphan" });
  const { operands } = options;
  if (options.has("b B create force-create")) {
    const name = options.value("b B create force-create");
    const tip = await refs.resolve(operands.length > 0 ? operands[0] : "HEAD");
    refs.current = name && HEADS + name;
    if (!refs.current) return;
    if (options.has("B force-create")) refs.force(refs.current, tip, command);
    else if (!refs.tipOf(refs.current)) refs.set(refs.current, tip);
    return;
  }
  const restoresPaths = verb === "checkout" &&
    (operands.length > 1 || options.afterDashes?.length || operands[0] === ".");
  if (restoresPaths) return;
  const ref = HEADS + operands[0];
  refs.current = refs.tipOf(ref) && !options.has("detach orphan") ? ref : undefined;
}

async function tag({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, { switches: "d|delete f|force l|list", valued: "m|message F|file u|local-user" });
  const [name, start] = options.operands;
  if (options.has("delete")) {
    for (const each of options.operands.filter(isKnown)) refs.delete(`refs/tags/${each}`, command);
  } else if (name && !options.has("list") && (options.has("force") || !refs.tipOf(`refs/tags/${name}`))) {
    refs.force(`refs/tags/${name}`, await refs.resolve(options.operands.length > 1 ? start : "HEAD"), command);
  }
}

/** A soft or mixed reset leaves the commits' work in the working tree. */
async function reset({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, { switches: "hard keep merge soft mixed" });
  if (!refs.current || options.beforeDashes.length === 0) return;
  if (options.has("hard keep merge")) refs.force(refs.current, await refs.resolve(options.operands[0]), command);
  else refs.set(refs.current, undefined);
}

async function updateRef({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, { switches: "d", valued: "m" });
  const [name, value] = options.operands;
  const ref = name === "HEAD" ? refs.current : name;
  if (!ref || !/^refs\/(?:heads|tags)\//.test(ref)) return;
  if (options.has("d")) refs.delete(ref, command);
  else refs.force(ref, await refs.resolve(value), command);
}

async function fetchInto({ args, command }: GitCall, refs: Refs): Promise<void> {
  for (const { branch, source } of forcedFetches(args)) refs.force(HEADS + branch, await refs.resolve(source), command);
}

async function addWorktree({ args, command }: GitCall, refs: Refs): Promise<void> {
  const options = gitOptions(args, { valued: "b B reason" });
  const name = options.value("B");
  const start = options.operands.length > 2 ? options.operands[2] : "HEAD";
  if (name) refs.force(HEADS + name, await refs.resolve(start), command);
}

function advance(_call: GitCall, refs: Refs): void {
  if (refs.current) refs.set(refs.current, undefined);
}

async function absorb(call: GitCall, refs: Refs): Promise<void> {
  for (const operand of gitOptions(call.args, { valued: "m s X" }).operands) {
    const tip = await refs.resolve(operand?.split("..").at(-1));
    if (tip) refs.absorbed.push(tip);
  }
  advance(call, refs);
}
