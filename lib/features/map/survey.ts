import type { Env } from "../../base/env.ts";
import { readText, statOf } from "../../base/files.ts";
import { type CachedOutline, cacheKey, type CacheStores, readCache, writeCache } from "./cache.ts";
import { readable, sourceFiles } from "./files.ts";
import { loadGrammar } from "./grammars/load.ts";
import { languageOf } from "./languages.ts";
import { type Outline, outlineOf } from "./outline.ts";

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
}

const MAX_FILES = 20_000;
const MAX_FILE_BYTES = 1024 * 1024;
/** Only a minifier writes lines that are this long on average. */
const MAX_AVERAGE_LINE = 500;

/** The outlines of the source files below `folder`. Only those that changed since the last survey are parsed. */
export async function survey(folder: string, env: Env, stores: CacheStores): Promise<MapSurvey> {
  const known = readCache(folder, stores);
  const files: CachedOutline[] = [];
  let parsed = 0;
  let isPartial = false;
  for (const path of sourceFiles(folder, env)) {
    isPartial = files.length === MAX_FILES;
    if (isPartial) break;
    const info = readable(() => statOf(`${folder}/${path}`));
    if (!info || info.size > MAX_FILE_BYTES) continue;
    const stamp = `${info.size}:${info.mtime?.getTime()}:${info.ino}`;
    const cached = known.get(cacheKey({ path, stamp }));
    if (!cached) parsed++;
    files.push(cached ?? { path, stamp, ...await outlineFile(`${folder}/${path}`) });
  }
  if (parsed > 0) await writeCache(folder, files, stores);
  return { files, parsed, isPartial };
}

async function outlineFile(path: string): Promise<Outline> {
  const text = readable(() => readText(path)) ?? "";
  const isMinified = text.length > 10_000 && text.length / text.split("\n").length > MAX_AVERAGE_LINE;
  return outlineOf(isMinified ? "" : text, await loadGrammar(languageOf(path)!));
}
