import { basename } from "@std/path/posix";
import { diffOfLines } from "./line_diff.ts";

/** A line that does nothing but state a version, such as `"version": "1.2.3",` or `__version__ = "1.2"`. */
const STATES_VERSION =
  /^\s*(?:(?:export|pub|const|var|let) )*["<]?_*(?:current_)?version_*[">]?(?:: *&?\w+)?\s*[:=]?\s*["']?v?\d+\.\d[\w.+-]*["']?(?:[,;]|<\/version>)?(?:\s+(?:#|\/\/).*)?$/i;
const VERSION_FILE = /^(?:version(?:\.txt)?|\.release-please-manifest\.json)$/i;
/** Mixtures share the installed dependencies, so no test could fail for an old lockfile. Its manifest is the source. */
const LOCKFILE = /\.lockb?$|-lock\.(?:json|yaml)$|^(?:go\.sum|npm-shrinkwrap\.json)$/;

/** Whether version numbers are all that changed in a file: the project's own, or those in a lockfile. */
export function isVersionBump(path: string, before: string, after: string): boolean {
  if ([VERSION_FILE, LOCKFILE].some((name) => name.test(basename(path)))) return true;
  const { removed, added } = diffOfLines(before, after);
  const addedLines = added.flatMap(({ lines }) => lines);
  if (!removed.length || removed.length !== addedLines.length) return false;
  return [...removed, ...addedLines].every((line) => STATES_VERSION.test(line));
}
