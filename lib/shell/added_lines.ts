import { readText, statOf } from "../base/files.ts";

const MAX_COMPARED_BYTES = 4 * 1024 * 1024;

/** The lines of `after` that `before` lacks. A line that only moved or was indented anew is not added. */
export function addedLines(before: string, after: string): string {
  if (!before) return after;
  const spare = new Map<string, number>();
  for (const line of before.split("\n")) spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1);
  return after.split("\n").filter((line) => {
    const count = spare.get(line.trim());
    if (count) spare.set(line.trim(), count - 1);
    return !count;
  }).join("\n");
}

/** The lines that a file gains when `text` replaces all of it. */
export function addedToFile(path: string, text: string): string {
  return addedLines(presentText(path), text);
}

function presentText(path: string): string {
  try {
    return (statOf(path)?.size ?? Infinity) <= MAX_COMPARED_BYTES ? readText(path) ?? "" : "";
  } catch {
    // A file that cannot be read must not keep the write to it from being judged.
    return "";
  }
}
