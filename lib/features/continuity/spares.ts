/** Chooses the ignored files of which a turn's first checkpoint keeps a spare copy, in case a script changes them. */
import { infoOf, namesIn, repositoryAt } from "../../base/disk.ts";
import { askGit, GitError } from "../../base/git.ts";
import { hasSourceBeside, isBuildOutput, isCompiledProgram, isMarkedAsRebuilt } from "../../checkpoint/rebuilt.ts";
import type { Vault } from "../../checkpoint/vault.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import { PROJECT_STORE } from "../../state/store.ts";
import { foldersAbove } from "../../tree/names.ts";
import { submodulesOf } from "../../tree/submodules.ts";

const MOST_FILES = 100;
const MOST_BYTES = 8 * 2 ** 20;
const MOST_ENTRIES = 5000;
/** The search runs beside the snapshot, and must end before that is given up. */
const LIMITS = { timeoutMs: 1200 };
const IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"] as const;
/** Editors and harnesses write to these while a turn runs, which is none of the turn's doing. */
const LIVE_FOLDERS = [PROJECT_STORE, ".idea", ".vscode", ".vs", ".history", ...HARNESS_NAMES.map((name) => `.${name}`)];
const JOURNAL_ENDING = /-(?:wal|shm|journal)$/;

/** A folder, or a database with its journals, is taken whole or not at all, as a part of one would not fit the rest. */
export async function sparesIn(vault: Vault): Promise<string[]> {
  const ignored = await Promise.all([vault.root, ...submodulesOf(vault.root)].map((tree) => ignoredIn(tree, vault)));
  const units = Map.groupBy(ignored.flat(), (path) => path.replace(JOURNAL_ENDING, ""));
  const nearestFirst = [...units].sort(([left], [right]) => left.split("/").length - right.split("/").length);
  const budget = { entries: MOST_ENTRIES };
  const candidates = nearestFirst.map(([, paths]) => filesAmong(paths, vault, budget));
  const chosen: FileSize[] = [];
  for (const files of candidates.sort((left, right) => left.length - right.length || sizeOf(left) - sizeOf(right))) {
    const fits = chosen.length + files.length <= MOST_FILES && sizeOf(chosen) + sizeOf(files) <= MOST_BYTES;
    if (fits) chosen.push(...files);
  }
  return chosen.map(({ path }) => path);
}

interface FileSize {
  path: string;
  size: number;
}

function sizeOf(files: FileSize[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

async function ignoredIn(tree: string, vault: Vault): Promise<string[]> {
  try {
    const names = repositoryAt(tree)?.root === tree
      ? (await askGit(tree, IGNORED, vault.env, LIMITS)).split("\0").filter(Boolean)
      : await vault.read((shadow) => shadow.records([...IGNORED], LIMITS));
    // Git names a folder that holds only ignored files, and then those files too.
    const folders = new Set(names.filter((name) => name.endsWith("/")));
    const outermost = names.filter((name) =>
      !foldersAbove(name.replace(/\/$/, "")).some((up) => folders.has(`${up}/`))
    );
    return outermost.map((name) => `${tree}/${name}`.replace(/\/$/, ""));
  } catch (error) {
    // The tree itself must still be saved.
    if (error instanceof GitError) return [];
    throw error;
  }
}

/** The files at or below `paths` that no build makes again. Gives none if they cannot all be kept. */
function filesAmong(paths: string[], { root, limits }: Vault, budget: { entries: number }): FileSize[] {
  const entries = [...paths];
  const files: FileSize[] = [];
  for (const path of entries) {
    if (--budget.entries < 0 || files.length > MOST_FILES) return [];
    const info = infoOf(path);
    const relative = path.slice(root.length + 1) + (info?.isDirectory ? "/" : "");
    if (!info || isBuildOutput(relative) || relative.split("/").some((name) => LIVE_FOLDERS.includes(name))) continue;
    if (info.isDirectory) {
      const names = namesIn(path);
      if (!names || names.includes(".git")) return [];
      if (!isMarkedAsRebuilt(names)) entries.push(...names.map((name) => `${path}/${name}`));
    } else if (info.isFile && !hasSourceBeside(path) && !isCompiledProgram(path)) {
      if (info.size > limits.maxFileBytes) return [];
      files.push({ path, size: info.size });
    }
  }
  return files;
}
