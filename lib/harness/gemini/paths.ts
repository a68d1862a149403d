/** Gemini CLI's file tools take liberties with a path, and the guards must judge the file that is really touched. */
import { isAbsolute, resolve } from "@std/path/posix";
import { statOf } from "../../base/files.ts";
import type { ToolCall } from "../event.ts";
import { textAt } from "../payload.ts";

/** The file that a tool opens for this `file_path`. */
export function toolPath(written: string, cwd: string): string {
  const path = withoutMentionSign(written.replaceAll("\0", ""), cwd);
  return resolve(urlDecoded(resolve(cwd, path)));
}

/**
 * Where a relative path names no file, `replace` searches the workspace for one that ends alike, and edits that.
 * This gives the `file_path` that keeps such a call on the file that was judged, so that it fails as "not found".
 */
export function pinnedPath(call: ToolCall): string | undefined {
  if (call.name !== "replace" || call.kind !== "edit" || !call.before) return undefined;
  const isRelative = !isAbsolute(textAt(call.input, "file_path") ?? "");
  const wouldSearch = isRelative && statOf(call.cwd) && !statOf(call.path);
  return wouldSearch ? call.path.replaceAll("%", "%25") : undefined;
}

/** A leading `@` is taken for the sign of a mention, unless something has that name. */
function withoutMentionSign(path: string, cwd: string): string {
  if (!path.startsWith("@") || statOf(resolve(cwd, path))) return path;
  const rest = path.replace(/^@[\\/]*/, "");
  const [firstName] = path.split(/[\\/]/) as [string];
  const isRealName = firstName !== "@" && statOf(resolve(cwd, firstName));
  return !rest || isRealName ? path : rest;
}

function urlDecoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    // Gemini CLI too leaves a path with a stray `%` as it is.
    return path;
  }
}
