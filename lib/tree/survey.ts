import { isAbsent } from "../base/errors.ts";
import { foldersAbove, forEachPath, isUnicode } from "./names.ts";

export interface FileFacts {
  size: number;
  /** The permission bits of a regular file. */
  mode?: number;
}

export interface FileSurvey {
  /** The files and links that git can take. */
  present: Map<string, FileFacts>;
  /** Files that are too large or cannot be read. What is gone, or is a folder, pipe or device, is in neither part. */
  skipped: string[];
}

export interface SurveyOptions {
  maxFileBytes?: number;
  /** Also opens each file, which is slow, to find those that cannot be read. */
  probe?: boolean;
  signal?: AbortSignal;
}

/** Looks at what lies at `paths` in `root`, following no link. */
export async function survey(root: string, paths: readonly string[], options: SurveyOptions): Promise<FileSurvey> {
  const { maxFileBytes = Infinity, probe, signal } = options;
  const found: FileSurvey = { present: new Map(), skipped: [] };
  const folders = new Map<string, boolean>();
  const isFolder = (path: string) => {
    if (!folders.has(path)) folders.set(path, Deno.lstatSync(`${root}/${path}`).isDirectory);
    return folders.get(path);
  };
  await forEachPath(paths, signal, (path) => {
    if (!isUnicode(path)) {
      // Only git can reach a file of such a name.
      if (probe) found.skipped.push(path);
      else found.present.set(path, { size: 0 });
      return;
    }
    try {
      if (!foldersAbove(path).every(isFolder)) return;
      const { isFile, isSymlink, size, mode } = Deno.lstatSync(`${root}/${path}`);
      if (isFile && probe) Deno.openSync(`${root}/${path}`).close();
      if (isSymlink) found.present.set(path, { size });
      else if (isFile && size > maxFileBytes) found.skipped.push(path);
      else if (isFile) found.present.set(path, { size, mode: (mode ?? 0o644) & 0o7777 });
    } catch (error) {
      if (!isAbsent(error)) found.skipped.push(path);
    }
  });
  return found;
}
