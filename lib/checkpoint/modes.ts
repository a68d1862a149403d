/** Git keeps only the executable bit. The rest matters too: a private key must not come back readable by all. */
import { lstatOf } from "../base/files.ts";
import type { FileFacts } from "../base/tree/survey.ts";
import type { Format } from "../state/document.ts";
import { number, object, table } from "../state/schema.ts";

/** The unusual modes of the files in the vault's index. */
export const MODES: Format<{ modes: Record<string, number> }> = {
  version: 1,
  schema: () => object({ modes: table(number) }),
  durable: false,
};

/** `modes` after a scan has seen `files` and missed `removed`. */
export function updatedModes(
  modes: Record<string, number>,
  files: Map<string, FileFacts>,
  removed: readonly string[],
): Record<string, number> {
  const updated = new Map(Object.entries(modes));
  const umask = Deno.umask();
  for (const path of removed) updated.delete(path);
  for (const [path, { mode }] of files) {
    if (mode === undefined || mode === (0o666 & ~umask) || mode === (0o777 & ~umask)) updated.delete(path);
    else updated.set(path, mode);
  }
  return Object.fromEntries(updated);
}

/** Gives each of `paths` its unusual mode, if it had one. The folders above them are known to be no links. */
export function applyModes(root: string, paths: readonly string[], modes: Record<string, number>): void {
  const unusual = new Map(Object.entries(modes));
  for (const path of paths) {
    const mode = unusual.get(path);
    if (mode !== undefined && lstatOf(`${root}/${path}`)?.isFile) Deno.chmodSync(`${root}/${path}`, mode);
  }
}
