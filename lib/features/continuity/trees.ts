import type { Env } from "../../base/env.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { projectAround } from "../../checkpoint/project.ts";
import { Vault } from "../../checkpoint/vault.ts";
import { checkpointLimits } from "../../settings/checkpoint_limits.ts";
import type { Settings } from "../../settings/load.ts";
import { recentSessions } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";

/**
 * The working tree whose checkpoints cover `path` for a session: the one it was launched in, unless `path` lies in a
 * linked worktree or a separate repository. Submodules and nested repositories belong to the tree around them.
 */
export function treeFor(path: string, session: Session | undefined, env: Env): string | undefined {
  const own = session && projectAround(session.record.launchFolder, env);
  const there = projectAround(realPath(path), env);
  if (!own || !there) return own ?? there;
  const repository = findRepository(there);
  return repository?.root === there && (!isInside(own, there) || repository.mainRoot !== there) ? there : own;
}

export function vaultOf(root: string, env: Env, settings: Settings): Vault {
  return new Vault(root, env, checkpointLimits(settings));
}

/** The recent sessions that were launched in a working tree, the last to start first. */
export function sessionsIn(root: string, env: Env): Session[] {
  return [...recentSessions(root, env)].filter(({ record }) => projectAround(record.launchFolder, env) === root);
}
