import type { Env } from "../../base/env.ts";
import { readText, statOf } from "../../base/files.ts";
import { type CachedOutline, cacheKey, type CacheStores, readCache, writeCache } from "./cache.ts";
import { readable, sourceFiles } from "./files.ts";
import { loadGrammar } from "./grammars/load.ts";
import { languageOf, unreadLanguageOf } from "./languages.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { isOwnByText } from "./provenance.ts";

export interface SourceFile extends Outline {
  /** Relative to the mapped folder. */
  path: string;
}

export interface MapSurvey {
  files: SourceFile[];
  /** How many of them were not in the cache. */
  parsed: number;
  /** There were more files than the map reads. */
  isPartial: boolean;
  /** The languages that it cannot read, the most common first, each with its share of the project's own source files. */
  unread: { language: string; files: number; share: number }[];
  /** The files that are vendored, generated, minified or too large. */
  leftOut: string[];
}

const MAX_FILES = 20_000;
const MAX_FILE_BYTES = 1024 * 1024;

/** The outlines of the source files below `folder`. Only those that changed since the last survey are parsed. */
export async function survey(folder: string, env: Env, stores: CacheStores): Promise<MapSurvey> {
  const known = readCache(folder, stores);
  const outlines: CachedOutline[] = [];
  const unreadFiles = new Map<string, number>();
  const leftOut: string[] = [];
  let parsed = 0;
  let isPartial = false;
  for (const { path, isOwn } of sourceFiles(folder, env)) {
    isPartial = outlines.length === MAX_FILES;
    if (isPartial) break;
    const info = readable(() => statOf(`${folder}/${path}`));
    if (!info) continue;
    const unreadLanguage = unreadLanguageOf(path);
    if (isOwn === false || info.size > MAX_FILE_BYTES) {
      leftOut.push(path);
    } else if (unreadLanguage) {
      unreadFiles.set(unreadLanguage, (unreadFiles.get(unreadLanguage) ?? 0) + 1);
    } else {
      const stamp = `${info.size}:${info.mtime?.getTime()}:${info.ino}:${isOwn ?? "by text"}`;
      const cached = known.get(cacheKey({ path, stamp }));
      if (!cached) parsed++;
      const outline = cached ?? { path, stamp, ...await outlineFile(`${folder}/${path}`, isOwn) };
      outlines.push(outline);
      if (outline.isForeign) leftOut.push(path);
    }
  }
  if (parsed > 0) await writeCache(folder, outlines, stores);
  const files = outlines.filter(({ isForeign }) => !isForeign);
  return { files, parsed, isPartial, unread: withShares(unreadFiles, files.length), leftOut };
}

async function outlineFile(path: string, isOwn: boolean | undefined): Promise<Omit<CachedOutline, "path" | "stamp">> {
  const text = readable(() => readText(path)) ?? "";
  if (!isOwn && !isOwnByText(path, text)) return { definitions: [], uses: [], imports: [], isForeign: true };
  return outlineOf(text, await loadGrammar(languageOf(path)!));
}

function withShares(unreadFiles: Map<string, number>, readFiles: number): MapSurvey["unread"] {
  const total = [...unreadFiles.values()].reduce((sum, files) => sum + files, readFiles);
  return [...unreadFiles]
    .map(([language, files]) => ({ language, files, share: files / total }))
    .sort((a, b) => b.files - a.files);
}
