/** The folders of a tree in which a project may begin. */
import { basename } from "@std/path/posix";
import ignore from "ignore";
import { TreeFolder } from "./folder.ts";

/** Deep enough for `services/billing/api`. */
const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;

/** Other people's code, build output, and projects that are only material for tests, readers or a generator. */
const NO_PROJECT =
  /^(?:[._].*|bower_components|vendor(?:ed)?|third[-_]?party|external|deps|venv|Pods|build|dist|target|(?:.*[-_])?(?:fixtures?|examples?|samples?|templates?)|test[-_]?data|.*\{\{.*)$/i;

/** Outermost first. The way to `launchFolder`, which is from the top, is taken whatever its names and depth. */
export function foldersToSearch(root: string, launchFolder = ""): TreeFolder[] {
  const folders = [new TreeFolder(root)];
  const ignored = new Map<TreeFolder, ReturnType<typeof ignore>>();
  const isIgnored = (folder: TreeFolder) =>
    folder.lineage().slice(1).some((above) => ignored.get(above)?.ignores(`${above.pathTo(folder)}/`));

  for (const folder of folders) {
    const mayGoDeeper = folder.lineage().length <= MAX_DEPTH && folders.length < MAX_FOLDERS;
    if (!mayGoDeeper && !launchFolder.startsWith(`${folder.path}/`)) continue;
    const patterns = folder.text(".gitignore", ".git/info/exclude");
    if (patterns.trim()) ignored.set(folder, ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns));
    for (const child of folder.subfolders()) {
      const leadsToLaunch = `${launchFolder}/`.startsWith(`${child.path}/`);
      const mayBeProject = leadsToLaunch ||
        (mayGoDeeper && !NO_PROJECT.test(basename(child.path)) && !isOtherTree(child));
      if (mayBeProject && !isIgnored(child)) folders.push(child);
    }
  }
  return folders;
}

/** A submodule or a worktree. Both have a file where a repository of its own has its `.git` folder. */
function isOtherTree(folder: TreeFolder): boolean {
  return folder.text(".git").startsWith("gitdir:");
}
