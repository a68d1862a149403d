/** Shows an edit without the user's own settings, which hold tokens in every shape and under every name. */
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import { maskSecrets } from "../../lib/base/secrets.ts";
import { printable } from "../../lib/base/text.ts";
import type { FileEdit } from "./draft.ts";

/** A quoted string, with its colon if it is a JSON key, or a bare word. */
const WORD = /"(?:[^"\\\n]|\\.)*":?|[^\s"{}[\],:=]+/g;
const HIDDEN = "…";

/** A unified diff that is safe to print: it has no context lines, and hides the user's values on the changed ones. */
export function diffOf({ path, before, after, isOwn }: FileEdit): string {
  const name = (text?: string) => text === undefined ? "/dev/null" : path;
  const [old, fresh] = [before ?? "", after ?? ""];
  const patch = structuredPatch(name(before), name(after), old, fresh, undefined, undefined, { context: 0 });
  const theirs = isOwn ? new Set<string>() : untouchedValues(old, fresh);
  for (const hunk of patch.hunks) {
    hunk.lines = hunk.lines.filter((line) => /^[-+]/.test(line)).map((line) => redact(line, theirs));
  }
  return printable(formatPatch(patch, FILE_HEADERS_ONLY)).trimEnd();
}

/** The values that stand as often in both texts, and that Belay therefore neither adds nor removes. */
function untouchedValues(before: string, after: string): Set<string> {
  const balance = new Map<string, number>();
  for (const word of before.match(WORD) ?? []) balance.set(word, (balance.get(word) ?? 0) - 1);
  for (const word of after.match(WORD) ?? []) balance.set(word, (balance.get(word) ?? 0) + 1);
  const untouched = [...balance.keys()].filter((word) => balance.get(word) === 0);
  return new Set(untouched.filter((word) => !word.endsWith('":')));
}

function redact(line: string, values: Set<string>): string {
  const sign = line.slice(0, 1);
  const text = line.slice(1).replace(WORD, (word) => values.has(word) ? HIDDEN : word);
  // An entry of Belay's that is replaced or removed may hold something that the user added to it.
  return sign + maskSecrets(text);
}
