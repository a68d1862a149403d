/** The files of a commit, in the form in which Belay knows a working tree's. */
import type { Env } from "../../base/env.ts";
import { askGit, GitExitError, inRepository, runGit, uncommittedChanges } from "../../base/git.ts";
import { findRepository } from "../../base/repository.ts";
import { decodeRecords, pathOfRecord } from "../../tree/names.ts";
import {
  differingPaths,
  type FileIds,
  filesInGitTree,
  filesInIndex,
  modeOfId,
  objectOfId,
  setFile,
} from "../../tree/source.ts";

const SUBMODULE_MODE = "160000";

export function isRepositoryTop(folder: string): boolean {
  return findRepository(folder)?.root === folder;
}

/** The words of git's answer. */
export async function askForWords(root: string, args: Parameters<typeof askGit>[1], env: Env): Promise<string[]> {
  const answer = await askGit(root, args, env);
  return answer.split(/\s+/).filter(Boolean);
}

export class CommitReader {
  /** The tree's own repository, and the submodules that were read. Between them they hold the files' content. */
  readonly repositories = new Set<string>();

  constructor(readonly root: string, readonly env: Env) {
    if (isRepositoryTop(root)) this.repositories.add(root);
  }

  /** With the files of those submodules that are checked out. */
  async files(commit: string | undefined, folder = this.root): Promise<FileIds> {
    if (!commit) return new Map();
    const listing = await runGit(["ls-tree", "-r", "-z", commit], inRepository(folder, this.env));
    const files = filesInGitTree(decodeRecords(listing));
    const submodules = [...files].filter(([, id]) => modeOfId(id) === SUBMODULE_MODE);
    for (const [path, id] of submodules) {
      files.delete(path);
      const inner = await this.#submoduleFiles(objectOfId(id), `${folder}/${path}`);
      for (const [name, innerId] of inner) files.set(`${path}/${name}`, innerId);
    }
    return files;
  }

  /**
   * A checkout can differ from its commit: in line endings, through a filter such as LFS, or by being sparse.
   * This gives `files` the present id wherever git says that the working tree holds that very file.
   */
  async matchCheckout(files: FileIds, present: FileIds): Promise<void> {
    const differing = differingPaths(files, present);
    if (differing.length === 0) return;
    for (const folder of this.repositories) {
      const prefix = `${folder}/`.slice(this.root.length + 1);
      const [listing, changes] = await Promise.all([
        runGit(["ls-files", "--stage", "-v", "-z"], inRepository(folder, this.env)),
        uncommittedChanges(folder, this.env),
      ]);
      // Git does not look at a file that is marked "assume unchanged" or "skip worktree".
      const isWatched = (record: string) => record.startsWith("H") || !present.has(prefix + pathOfRecord(record));
      const staged = filesInIndex(decodeRecords(listing).filter(isWatched).map((record) => record.slice(2)));
      for (const { status, path } of changes) if (status[1] !== " ") staged.delete(path);
      for (const path of differing.filter((path) => path.startsWith(prefix) && files.has(path))) {
        if (staged.get(path.slice(prefix.length)) === files.get(path)) setFile(files, path, present.get(path));
      }
    }
  }

  async #submoduleFiles(commit: string, folder: string): Promise<FileIds> {
    if (!isRepositoryTop(folder)) return new Map();
    this.repositories.add(folder);
    try {
      return await this.files(commit, folder);
    } catch (error) {
      // A shallow submodule has only the commit that is checked out.
      if (!(error instanceof GitExitError) || commit === "HEAD") throw error;
      return await this.#submoduleFiles("HEAD", folder);
    }
  }
}
