/** Reading and replacing a configuration file that belongs to someone else. */
import { dirname, resolve } from "@std/path/posix";
import { BelayError, messageOf } from "../../base/errors.ts";
import { ifPresent, lstatOf, replaceFile, statOf } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";

/** The kernel's own limit, past which it reports a loop. */
const MAX_LINKS = 40;

/** A file that cannot be understood, and that Belay therefore leaves alone. */
export class ConfigError extends BelayError {
  override name = "ConfigError";
}

/** The file's exact text, byte-order mark included, or `undefined` if it is absent. */
export function readConfig(path: string): string | undefined {
  try {
    if (statOf(path)?.isFile === false) throw new Error("it is not a regular file");
    const bytes = ifPresent(() => Deno.readFileSync(path));
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    const why = cause instanceof TypeError ? "it is not UTF-8 text" : messageOf(cause);
    throw new ConfigError(`Cannot read ${path}: ${why}`, { cause });
  }
}

/** Replaces or, for `undefined`, removes the file behind `path` in one step. Links, mode and owner stay. */
export function writeConfig(path: string, text: string | undefined, newMode = 0o644): void {
  try {
    const target = linkTarget(path);
    if (text === undefined) return ifPresent(() => Deno.removeSync(target));
    const old = statOf(target);
    Deno.mkdirSync(dirname(target), { recursive: true });
    replaceFile(target, text, { mode: (old?.mode ?? newMode) & 0o777 });
    if (old && statOf(target)?.uid !== old.uid) Deno.chownSync(target, old.uid, old.gid);
  } catch (cause) {
    throw new BelayError(`Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Removes what a write that was killed left beside the file. */
export function removeLitter(path: string): void {
  const temporary = `${linkTarget(path)}.belay-tmp`;
  if (lstatOf(temporary)?.isFile) Deno.removeSync(temporary);
}

/** Where a write to `path` lands, even through a link whose target does not exist yet. */
export function linkTarget(path: string): string {
  let target = path;
  for (let hops = 0; hops < MAX_LINKS && lstatOf(target)?.isSymlink; hops++) {
    target = resolve(realPath(dirname(target)), Deno.readLinkSync(target));
  }
  return target;
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
