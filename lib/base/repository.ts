import { basename, dirname, join, resolve } from "@std/path/posix";
import { type Env, folderFrom } from "./env.ts";
import { lstatOf, readText, statOf } from "./files.ts";
import { ancestors, isInside, realPath } from "./folders.ts";

/** Where git keeps a working tree. Found from files alone, as the frequent hooks start no process. */
export interface Repository {
  /** The top of this working tree. */
  root: string;
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  /** The top of the main checkout, which differs from `root` in a linked worktree. */
  mainRoot: string;
}

export function findRepository(folder: string): Repository | undefined {
  for (const root of ancestors(folder)) {
    const gitDir = reachableGitDir(root);
    if (!gitDir) continue;
    const shared = gitDir === join(root, ".git") ? undefined : readText(`${gitDir}/commondir`)?.trim();
    const commonDir = shared ? realPath(resolve(gitDir, shared)) : gitDir;
    return { root, gitDir, commonDir, mainRoot: shared && basename(commonDir) === ".git" ? dirname(commonDir) : root };
  }
}

/** The repository of the project that holds `folder`. One at the home folder keeps dotfiles, not the projects below. */
export function projectRepository(folder: string, env: Env): Repository | undefined {
  const repository = findRepository(folder);
  if (!repository || repository.root === folder) return repository;
  const home = folderFrom(env, "HOME");
  return home && realPath(home) === realPath(repository.root) ? undefined : repository;
}

/** The top of the working tree that holds `folder`, or `folder` itself outside git. */
export function projectRoot(folder: string, env: Env): string {
  return projectRepository(folder, env)?.root ?? folder;
}

/** The repository whose top is `root`. A tree that only lies in a repository is not under its control. */
export function repositoryWithTop(root: string): Repository | undefined {
  const repository = findRepository(root);
  return repository?.root === root ? repository : undefined;
}

/** Whether `folder` is the top of a working tree that `git worktree add` made. */
export function isLinkedWorktree(folder: string): boolean {
  const repository = findRepository(folder);
  return repository?.root === folder && repository.gitDir !== repository.commonDir;
}

/**
 * The tree that `path` belongs to: `tree` itself, or another worktree of a repository that is in `tree`.
 * Submodules and nested repositories belong to the tree around them. `undefined` if `path` is in an unrelated place.
 */
export function worktreeHolding(path: string, tree: string): string | undefined {
  const own = repositoryWithTop(tree);
  let repository = findRepository(path);
  while (repository) {
    const { root, gitDir, commonDir } = repository;
    if (commonDir === own?.commonDir) return root;
    const isLinked = gitDir !== commonDir;
    if (isLinked && (isInside(tree, root) || isInside(tree, commonDir))) return root;
    repository = root === "/" ? undefined : findRepository(dirname(root));
  }
  return isInside(tree, path) ? tree : undefined;
}

/** A folder that cannot be looked into holds no repository that git could use. */
function reachableGitDir(root: string): string | undefined {
  try {
    return gitDirOf(root);
  } catch {
    return undefined;
  }
}

function gitDirOf(root: string): string | undefined {
  const dotGit = join(root, ".git");
  const info = statOf(dotGit);
  // A sandbox can mount an empty `.git` in a folder that is no repository.
  if (info?.isDirectory) return statOf(`${dotGit}/HEAD`) ? dotGit : undefined;
  const pointer = info && /^gitdir: (.+)$/m.exec(readText(dotGit) ?? "")?.[1];
  return pointer ? resolve(root, pointer.trim()) : undefined;
}

/** A git index of this size lists some 3,000 files. */
const LARGE_INDEX_BYTES = 300_000;

/** Whether reading the whole tree would keep the user waiting. */
export function isLargeRepository(root: string): boolean {
  const repository = findRepository(root);
  const index = repository && lstatOf(`${repository.gitDir}/index`);
  return (index?.size ?? 0) > LARGE_INDEX_BYTES;
}
