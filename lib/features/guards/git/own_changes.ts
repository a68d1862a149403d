/** Which uncommitted changes are wholly this session's, and safe in the checkpoint that precedes their discarding. */
import { infoOf } from "../../../base/disk.ts";
import { askGit, type Change } from "../../../base/git.ts";
import { Authorship } from "../authorship.ts";
import type { GuardContext } from "../context.ts";
import { checkpointedTree, vaultToRead } from "../files/coverage.ts";
import { filesBelow } from "../files/listing.ts";
import { isTooLarge } from "../files/targets.ts";
import { GIT_LIMITS } from "./ask.ts";

const MOST_CHECKPOINTS = 10;
const MOST_FILES = 500;

/** Those of the changes in the tree at `root` that may hold somebody else's work. */
export async function othersChanges(changes: Change[], root: string, context: GuardContext): Promise<Change[]> {
  if (!context.session || checkpointedTree(root, context) !== root) return changes;
  const authorship = new Authorship(context.session);
  const isNewAndOwn = ({ status, path }: Change) => {
    const files = filesBelow(`${root}/${path}`, MOST_FILES);
    return (status === "??" || status === "!!") && files?.every((file) => authorship.made(file));
  };
  const rest = changes.filter((change) => !isNewAndOwn(change));
  const edited = rest
    .filter(({ status, path }) => status !== "!!" && !path.includes("\n") && !isTooLarge(`${root}/${path}`, context))
    .filter(({ path }) => !path.endsWith("/") && authorship.wasActive(infoOf(`${root}/${path}`)?.mtime))
    .map(({ path }) => path);
  if (edited.length === 0 || edited.length > MOST_FILES) return rest;
  const cleanAt = await lastSeenClean(edited, root, context);
  return rest.filter(({ path }) =>
    !(cleanAt.has(path) && authorship.aloneChanged(`${root}/${path}`, cleanAt.get(path)))
  );
}

/** For each path, when a checkpoint of the session's time last showed it as it is in `HEAD`. */
async function lastSeenClean(paths: string[], root: string, context: GuardContext): Promise<Map<string, number>> {
  const vault = vaultToRead(root, context);
  const all = vault.list().filter(({ at, partial }) => !partial && at >= context.session!.record.startedAt).reverse();
  const checkpoints = all.length > MOST_CHECKPOINTS ? [all[0]!, ...all.slice(1 - MOST_CHECKPOINTS)] : all;
  const cleanAt = new Map<string, number>();
  if (checkpoints.length === 0) return cleanAt;

  const question = ["cat-file", "--batch-check=%(objectname)"] as const;
  const inputFor = (trees: string[]) => {
    const names = trees.flatMap((tree) => paths.map((path) => `${tree}:${path}\n`));
    return { ...GIT_LIMITS, input: new TextEncoder().encode(names.join("")) };
  };
  const committed = blobsIn(await askGit(root, question, context.env, inputFor(["HEAD"])));
  const trees = checkpoints.map(({ tree }) => tree);
  const saved = blobsIn(await vault.read((shadow) => shadow.text(question, inputFor(trees))));
  for (const [row, { at }] of checkpoints.entries()) {
    for (const [column, path] of paths.entries()) {
      if (saved[row * paths.length + column] === committed[column]) cleanAt.set(path, at);
    }
  }
  return cleanAt;
}

function blobsIn(answer: string): string[] {
  return answer.split("\n").map((line) => line.endsWith(" missing") ? "missing" : line);
}
