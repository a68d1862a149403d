/** The untracked and ignored files that a commit's files would be written over. */
import { infoOf } from "../../../base/disk.ts";
import type { Env } from "../../../base/env.ts";
import { askGit, type Change } from "../../../base/git.ts";
import { isBuildOutput } from "../../../checkpoint/rebuilt.ts";
import { GIT_LIMITS, gitLines } from "./ask.ts";

export interface Checkout {
  root: string;
  folder: string;
  source: string;
  pathspecs: string[];
}

export async function filesInTheWay({ root, folder, source, pathspecs }: Checkout, env: Env): Promise<Change[]> {
  const commit = source === "HEAD" ? undefined : await commitOf(source, folder, env);
  if (!commit) return [];
  const paths = pathspecs.length > 0 ? pathspecs : [":/"];
  const question = ["diff-tree", "-r", "-z", "--diff-filter=D", commit, "HEAD", "--", ...paths] as const;
  const records = (await askGit(folder, question, env, GIT_LIMITS)).split("\0");
  const present: { path: string; blob?: string }[] = [];
  for (let index = 0; index + 1 < records.length; index += 2) {
    const path = records[index + 1]!;
    const info = infoOf(`${root}/${path}`);
    if (info?.isFile && info.size > 0 && !isBuildOutput(path)) {
      present.push({ path, blob: records[index]!.split(" ")[2] });
    }
  }
  if (present.length === 0) return [];
  const indexed = new Set((await askGit(root, ["ls-files", "-z"], env, GIT_LIMITS)).split("\0"));
  const files = present.map(({ path }) => path);
  const blobs = (await askGit(root, ["hash-object", "--no-filters", "--", ...files], env, GIT_LIMITS)).split("\n");
  return present.filter(({ path, blob }, index) => blob !== blobs[index] && !indexed.has(path)).map(({ path }) => ({
    status: "??",
    path,
  }));
}

/** A checkout also takes `-` for the last branch, and a name that only the remote has. */
async function commitOf(source: string, folder: string, env: Env): Promise<string | undefined> {
  for (const name of source === "-" ? ["@{-1}"] : [source, `origin/${source}`]) {
    const found = await gitLines(folder, ["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{tree}`], env);
    if (found?.length) return found[0];
  }
}
