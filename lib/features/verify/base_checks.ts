/** The checks that the base declares or implies. They count, so that a change cannot swap them for easier ones. */
import { dirname, join } from "@std/path/posix";
import { namesIn } from "../../base/disk.ts";
import { removeIfPresent } from "../../base/files.ts";
import type { ChangedFile } from "../../evidence/baseline/changes.ts";
import { foldersToSearch } from "../../evidence/detect/search.ts";
import { settingsAtBaseline } from "../../evidence/judge/base_settings.ts";
import { projectChecks } from "../../evidence/project_checks.ts";
import type { Tree } from "../../evidence/tree.ts";
import type { DeclaredCheck } from "../../model/pins.ts";
import { foldersAbove } from "../../tree/names.ts";

export async function checksOnBase(tree: Tree, changes: ChangedFile[]): Promise<Record<string, DeclaredCheck>> {
  const settings = await settingsAtBaseline(tree, changes);
  const view = Deno.makeTempDirSync({ prefix: "belay-base-" });
  try {
    await mirrorBase(tree.root, changes, view);
    return projectChecks(view, settings, tree.env).checks;
  } finally {
    removeIfPresent(view);
  }
}

/** Only the folders that detection searches, and their changed files, are put back. The rest are links. */
async function mirrorBase(root: string, changes: ChangedFile[], view: string): Promise<void> {
  const removedFrom = changes.filter(({ status }) => status === "removed").flatMap(({ path }) => foldersAbove(path));
  const folders = new Set([...foldersToSearch(root).map(({ path }) => path || "."), ...removedFrom]);
  for (const folder of folders) Deno.mkdirSync(join(view, folder), { recursive: true });
  const changed = changes.filter(({ path }) => folders.has(dirname(path)) && !folders.has(path));
  for (const { path, status, before } of changed) {
    if (status !== "added") Deno.writeTextFileSync(join(view, path), await before() ?? "");
  }
  const placed = new Set([...folders, ...changed.map(({ path }) => path)]);
  for (const folder of folders) {
    const paths = namesIn(join(root, folder))?.map((name) => join(folder, name)) ?? [];
    for (const path of paths) if (!placed.has(path)) Deno.symlinkSync(join(root, path), join(view, path));
  }
}
