/** The checks that the base declares or implies. They count, so that a change cannot swap them for easier ones. */
import { join } from "@std/path/posix";
import { entriesOf, removeIfPresent } from "../../base/files.ts";
import type { ChangedFile } from "../../evidence/baseline/changes.ts";
import { settingsAtBaseline } from "../../evidence/judge/base_settings.ts";
import { pinChecks } from "../../evidence/resolve.ts";
import type { Tree } from "../../evidence/tree.ts";
import type { DeclaredCheck } from "../../model/pins.ts";

export async function checksOnBase(tree: Tree, changes: ChangedFile[]): Promise<Record<string, DeclaredCheck>> {
  const settings = await settingsAtBaseline(tree, changes);
  const view = Deno.makeTempDirSync({ prefix: "belay-base-" });
  try {
    await mirrorTopOfBase(tree.root, changes, view);
    const { checks } = pinChecks(view, settings);
    return Object.fromEntries(checks.map(({ name, scripts: _scripts, ...declared }) => [name, declared]));
  } finally {
    removeIfPresent(view);
  }
}

/** Checks are detected from the files at the top of a tree, so only those are put back. The rest are links. */
async function mirrorTopOfBase(root: string, changes: ChangedFile[], view: string): Promise<void> {
  const changedAtTop = changes.filter(({ path }) => !path.includes("/"));
  const written = new Set<string>();
  for (const { path, status, before } of changedAtTop) {
    if (status !== "added") Deno.writeTextFileSync(join(view, path), await before() ?? "");
    written.add(path);
  }
  for (const { name } of entriesOf(root)) {
    if (!written.has(name)) Deno.symlinkSync(join(root, name), join(view, name));
  }
}
