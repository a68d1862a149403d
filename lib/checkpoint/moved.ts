import type { Env } from "../base/env.ts";
import { ifPresent, lstatOf } from "../base/files.ts";
import { catalogueDocument, vaultFolder } from "./vault.ts";

/** Gives a working tree the checkpoints that it had at its old path, unless it has some at the new one already. */
export async function moveVault(from: string, to: string, env: Env, moved: (path: string) => string): Promise<void> {
  if (!lstatOf(vaultFolder(to, env))) ifPresent(() => Deno.renameSync(vaultFolder(from, env), vaultFolder(to, env)));
  const document = catalogueDocument(to, env);
  if (!document.read()) return;
  await document.update((catalogue) => {
    catalogue.root = to;
    for (const copy of catalogue.checkpoints.flatMap(({ copies = [], spares = [] }) => [...copies, ...spares])) {
      if (moved(copy.path) === copy.path) continue;
      copy.savedAs ??= copy.path;
      copy.path = moved(copy.path);
    }
  });
}
