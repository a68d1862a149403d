/** Asks git whether a command has anything to throw away. */
import { realPath } from "../../../base/folders.ts";
import { type Change, GitError, uncommittedChanges } from "../../../base/git.ts";
import { PROJECT_STORE } from "../../../state/store.ts";
import { isThere, repositoryAt } from "../../../base/disk.ts";
import { gitOptions } from "../../../shell/options.ts";
import type { GuardContext } from "../context.ts";
import { isBuildOutput } from "../../../checkpoint/rebuilt.ts";
import { GIT_LIMITS } from "./ask.ts";
import type { GitCall } from "./call.ts";
import { type Discard, discardOf, TRACKED, type UncommittedKind, UNTRACKED } from "./discard.ts";
import { filesInTheWay } from "./in_the_way.ts";
import { submoduleDiscards } from "./submodules.ts";

/** What would go, or why git could not say. */
export type Loss = { command: string } & ({ lost: string[] } | { doubt: string });

/** The work that an earlier part of the command has put out of harm's way. */
type Saved = Set<UncommittedKind | "all-staged">;

/** What one call would discard in `folder`, less what an earlier part of the command has saved. */
interface Risk extends Discard {
  call: GitCall;
  folder: string;
}

/** A call that would destroy uncommitted work. `cwd` is where the whole command starts. */
export async function findLoss(calls: GitCall[], cwd: string, context: GuardContext): Promise<Loss | undefined> {
  for (const batch of batchesOf(await risksOf(calls, cwd, context))) {
    try {
      const loss = await lossOf(batch, context);
      if (loss) return loss;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return { command: commandOfBatch(batch), doubt: error.message };
    }
  }
}

async function risksOf(calls: GitCall[], cwd: string, context: GuardContext): Promise<Risk[]> {
  const saved = new Map<string | undefined, Saved>();
  const risks: Risk[] = [];
  for (const [index, call] of calls.entries()) {
    const discard = discardOf(call) ?? droppedStash(call, calls[index + 1]);
    const folder = discard?.folder ?? call.folder;
    if (folder === undefined) continue;
    const root = repositoryAt(folder)?.root;
    const safe = saved.get(root) ?? new Set();
    saved.set(root, safe);
    if (!discard) noteSaving(call, safe, folder === root);
    // A file that has been added goes with the index.
    const staged = safe.has("all-staged") && discard?.kinds.includes("added") ? UNTRACKED : [];
    const kinds = [...discard?.kinds ?? [], ...staged].filter((kind) => !safe.has(kind));
    // A folder that the command has yet to make holds no work of the user's.
    if (!isThere(folder) && folder !== realPath(cwd)) continue;
    const source = safe.has("untracked") ? undefined : discard?.source;
    if (kinds.length > 0 || source) risks.push({ call, folder, kinds, source, pathspecs: discard?.pathspecs ?? [] });
    for (const inner of await submoduleDiscards(call, context)) {
      const unsaved = inner.kinds.filter((kind) => !saved.get(inner.folder)?.has(kind));
      risks.push({ ...inner, kinds: unsaved, call: { ...call, gitDir: undefined } });
    }
  }
  return risks;
}

/** Risks that differ only in their paths, so that one question to git covers hundreds of calls. */
function batchesOf(risks: Risk[]): Risk[][] {
  const batches = new Map<string, Risk[]>();
  for (const risk of risks) {
    const { call, folder, kinds, source, pathspecs } = risk;
    // The whole tree, or a pathspec such as `:!docs`, would change what the paths of other calls mean.
    const canJoin = pathspecs.length > 0 && !pathspecs.some((pathspec) => pathspec.startsWith(":"));
    const key = JSON.stringify([folder, call.gitDir, kinds, source, canJoin || pathspecs]);
    const batch = batches.get(key) ?? [];
    batch.push(risk);
    batches.set(key, batch);
  }
  return [...batches.values()];
}

/** Asks git about all the paths of a batch at once. */
async function lossOf(batch: Risk[], context: GuardContext): Promise<Loss | undefined> {
  const first = batch[0]!;
  const pathspecs = [...new Set(batch.flatMap((risk) => risk.pathspecs))];
  const lost = await lostFiles({ ...first, pathspecs }, context);
  return lost.length > 0 ? { command: commandOfBatch(batch), lost } : undefined;
}

function commandOfBatch(batch: Risk[]): string {
  const commands = new Set(batch.map(({ call }) => call.command));
  return [...commands].join("; ");
}

/** What `git stash && git stash drop` throws away. */
function droppedStash(call: GitCall, next: GitCall | undefined): Discard | undefined {
  const [action, entry = "stash@{0}"] = next?.verb === "stash" ? next.args.filter((word) => word !== "-q") : [];
  if (call.verb !== "stash" || action !== "drop" || entry !== "stash@{0}" || next?.folder !== call.folder) return;
  const stashed: Saved = new Set();
  noteSaving(call, stashed, true);
  return { kinds: [...stashed].filter((kind) => kind !== "all-staged"), pathspecs: [] };
}

/** Tracks which work an earlier part of the command has stashed or committed. */
function noteSaving({ verb, args }: GitCall, safe: Saved, isAtTop: boolean): void {
  const options = gitOptions(args, {
    switches: "u|include-untracked a|all A p|patch S|staged dry-run",
    valued: "m|message F|file",
  });
  const [first, ...others] = options.operands;
  const save = (kinds: UncommittedKind[]) => kinds.forEach((kind) => safe.add(kind));
  if (options.has("patch staged dry-run")) return;
  if (verb === "stash" && (first === "pop" || first === "apply")) safe.clear();
  if (verb === "stash" && (first === "save" || (first ?? "push") === "push" && !others.length)) {
    save(TRACKED);
    if (options.has("include-untracked all")) save(UNTRACKED);
    if (options.has("all")) save(["ignored"]);
  }
  if (verb === "add" && ((first === "." && isAtTop) || (options.has("A all") && !first))) safe.add("all-staged");
  if (verb === "commit" && !first) {
    save(options.has("all") ? TRACKED : ["staged", "added"]);
    if (safe.has("all-staged")) save([...TRACKED, ...UNTRACKED]);
  }
}

async function lostFiles({ call, folder, kinds, source, pathspecs }: Risk, context: GuardContext): Promise<string[]> {
  const repository = repositoryAt(folder);
  if (call.gitDir && call.gitDir !== (repository && realPath(repository.gitDir))) {
    throw new GitError(`It names the git folder ${call.gitDir}, which is not that of ${folder}.`);
  }
  if (!repository && isThere(folder)) return [];
  const changes = await uncommittedChanges(folder, context.env, {
    ...GIT_LIMITS,
    pathspecs,
    ignored: kinds.includes("ignored"),
  });
  const reached = changes.filter((change) => isAmong(kinds, change) && !change.path.split("/").includes(PROJECT_STORE));
  if (!repository) return [];
  if (source) reached.push(...await filesInTheWay({ root: repository.root, folder, source, pathspecs }, context.env));
  if (reached.length === 0) return [];
  const { othersChanges } = await import("./own_changes.ts");
  return (await othersChanges(reached, repository.root, context)).map(({ path }) => path);
}

function isAmong(kinds: UncommittedKind[], { status, path }: Change): boolean {
  const has = (kind: UncommittedKind) => kinds.includes(kind);
  const isReached = !path.endsWith("/") || has("untracked-folders");
  if (status === "??") return has("untracked") && isReached;
  if (status === "!!") return has("ignored") && isReached && !isBuildOutput(path);
  if (/U|AA|DD/.test(status)) return has("conflicted");
  // A deletion that is undone loses no content.
  const [inIndex = "", inTree = ""] = status;
  return (has("unstaged") && "MTA".includes(inTree)) || (has("staged") && "MT".includes(inIndex)) ||
    (has("added") && inIndex === "A");
}
