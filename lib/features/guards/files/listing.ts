import { infoOf, namesIn } from "../../../base/disk.ts";

/** The file at `path`, or the files in that folder. `undefined` if there are too many, or some cannot be seen. */
export function filesBelow(path: string, limit: number): string[] | undefined {
  const entries = [path.replace(/\/$/, "")];
  const files: string[] = [];
  for (const entry of entries) {
    const names = infoOf(entry)?.isDirectory ? namesIn(entry) : [];
    if (!names || entries.length + names.length > limit) return undefined;
    if (!infoOf(entry)?.isDirectory) files.push(entry);
    entries.push(...names.map((name) => `${entry}/${name}`));
  }
  return files;
}
