/** What the checkpoint that precedes a destructive call will hold. */
import { isThere } from "../../../base/disk.ts";
import { worktreeHolding } from "../../../base/repository.ts";
import { projectAround } from "../../../checkpoint/project.ts";
import { Vault } from "../../../checkpoint/vault.ts";
import type { GuardContext } from "../context.ts";
import { GIT_LIMITS } from "../git/ask.ts";

/** The session's project, or the worktree of it that holds `path`, if checkpoints are taken of it. */
export function checkpointedTree(path: string, { launchFolder, env, settings }: GuardContext): string | undefined {
  const project = settings.features.checkpoints ? projectAround(launchFolder, env) : undefined;
  return project && worktreeHolding(path, project);
}

/** The checkpoints of a tree, for reading only, which needs no limits. */
export function vaultToRead(tree: string, { env }: GuardContext): Vault {
  return new Vault(tree, env, { maxAgeMs: Infinity, maxStoreBytes: Infinity, maxFileBytes: Infinity });
}

/** What the `.gitignore` of a project that is no repository keeps out of its checkpoints. */
export async function ignoredWithoutGit(tree: string, context: GuardContext): Promise<string[]> {
  if (!isThere(`${tree}/.gitignore`)) return [];
  const question = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = await vaultToRead(tree, context).read((shadow) => shadow.records(question, GIT_LIMITS));
  return ignored.map((path) => `${tree}/${path}`.replace(/\/$/, ""));
}
