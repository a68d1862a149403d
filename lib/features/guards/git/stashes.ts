/** Finds a stash that a command drops, and whose work exists nowhere else. */
import { infoOf, repositoryAt } from "../../../base/disk.ts";
import { gitOptions } from "../../../shell/options.ts";
import { Authorship } from "../authorship.ts";
import type { GuardContext } from "../context.ts";
import type { GitCall } from "./call.ts";
import { filesChanged, notInHistory, type StoredFile } from "./contents.ts";
import { dropsStash } from "./drops.ts";
import { Refs } from "./refs.ts";

interface Stash {
  id: string;
  name: string;
  subject: string;
  /** The commit that it was made on, then the index, then any untracked files. */
  parents: string[];
}

export interface StashLoss {
  command: string;
  name: string;
  subject: string;
  files: string[];
}

export async function findLostStash(calls: GitCall[], context: GuardContext): Promise<StashLoss | undefined> {
  const rootOf = ({ folder }: GitCall) => folder && repositoryAt(folder)?.root;
  for (const root of new Set(calls.filter(dropsStash).map(rootOf))) {
    if (!root) continue;
    const refs = await Refs.read(root, context.env);
    const ownCalls = calls.filter((call) => rootOf(call) === root);
    for (const { stash, command } of droppedBy(ownCalls, await readStashes(refs))) {
      const files = await onlyInStash(stash, refs, context);
      if (files.length > 0) return { command, name: stash.name, subject: stash.subject, files };
    }
  }
}

async function readStashes(refs: Refs): Promise<Stash[]> {
  if ((await refs.ask("for-each-ref", "refs/stash")).length === 0) return [];
  const lines = await refs.ask("rev-list", "--walk-reflogs", "--format=%H%x00%P%x00%s", "refs/stash", "--");
  return lines.filter((line) => line.includes("\0")).map((line, index) => {
    const [id = "", parents = "", subject = ""] = line.split("\0");
    return { id, name: `stash@{${index}}`, subject, parents: parents.split(" ") };
  });
}

/** Plays the calls on the list of stashes. One that the command makes or applies is no loss, and is `undefined` there. */
function droppedBy(calls: GitCall[], stashes: (Stash | undefined)[]): { stash: Stash; command: string }[] {
  return calls.flatMap((call) => {
    const dropped = (gone: (Stash | undefined)[]) =>
      gone.flatMap((stash) => stash ? { stash, command: call.command } : []);
    const [action = "push", ...operands] = gitOptions(call.args, { valued: "m|message" }).operands;
    if (dropsStash(call) && action !== "drop" && action !== "delete") return dropped(stashes.splice(0));
    if (call.verb !== "stash" && !dropsStash(call)) return [];
    if (action === "push" || action === "save") stashes.unshift(undefined);
    const index = indexOf(operands.slice(action === "branch" ? 1 : 0));
    if (index === undefined) return [];
    if (action === "apply") stashes[index] = undefined;
    if (action === "pop" || action === "branch") stashes.splice(index, 1);
    return action === "drop" || action === "delete" ? dropped(stashes.splice(index, 1)) : [];
  });
}

function indexOf(operands: (string | undefined)[]): number | undefined {
  if (operands.length === 0) return 0;
  const digits = /^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(operands[0] ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

async function onlyInStash(stash: Stash, refs: Refs, context: GuardContext): Promise<string[]> {
  const [base = "", , untracked] = stash.parents;
  const files = [...await filesChanged(base, stash.id, refs), ...untracked ? await filesIn(untracked, refs) : []];
  const uncommitted = await notInHistory(files, base, refs.mainTips(), refs);
  const paths = (await notOnDisk(uncommitted, refs)).map(({ path }) => path);
  // A checkpoint was taken before the session stashed its own edits.
  const authorship = new Authorship(context.session);
  const isOwn = context.settings.features.checkpoints && authorship.storedObject(stash.id, refs.folder);
  return paths.filter((path) => !(isOwn && authorship.wrote(`${refs.folder}/${path}`)));
}

async function filesIn(commit: string, refs: Refs): Promise<StoredFile[]> {
  const records = (await refs.ask("ls-tree", "-r", "-z", commit)).join("\n").matchAll(/\d+ \w+ (\w+)\t([^\0]+)\0/g);
  return [...records].map(([, blob = "", path = ""]) => ({ path, blob }));
}

async function notOnDisk(files: StoredFile[], refs: Refs): Promise<StoredFile[]> {
  const present = files.filter(({ path }) => infoOf(`${refs.folder}/${path}`)?.isFile).slice(0, 500);
  if (present.length === 0) return files;
  const blobs = await refs.ask("hash-object", "--no-filters", "--", ...present.map(({ path }) => path));
  const same = new Set(present.filter(({ blob }, index) => blob === blobs[index]));
  return files.filter((file) => !same.has(file));
}
