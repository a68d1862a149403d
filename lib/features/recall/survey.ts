/** Compares the index with what the harnesses have on disk now. */
import type { Env } from "../../base/env.ts";
import { HISTORIES } from "../../harness/history.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import type { CatalogEntry, HistoryFile } from "./catalog.ts";
import { type Admits, entryToRead, READER_REVISION, withoutText } from "./reading.ts";

export interface IndexSurvey {
  /** Entries that need no reading. */
  current: CatalogEntry[];
  /** Entries to read on into, the most recently changed first. */
  behind: CatalogEntry[];
  /** Whether the catalog that was given says anything else. */
  differs: boolean;
}

/** `parts` names the parts that can be read; an entry that lacks one starts again. */
export function survey(catalog: CatalogEntry[], parts: Set<string>, admits: Admits, env: Env): IndexSurvey {
  const entries = new Map(catalog.map((entry) => [entry.path, entry]));
  const result: IndexSurvey = { current: [], behind: [], differs: false };
  for (const file of sourceFiles(catalog, env)) {
    const known = entries.get(file.path);
    const isWhole = known?.parts.every((part) => parts.has(part.name));
    if (known?.revision !== READER_REVISION || !isWhole) result.behind.push(entryToRead(file));
    else if (known.size !== file.size || known.modified !== file.modified) result.behind.push(entryToRead(file, known));
    else if (admits(known) === !known.withheld) result.current.push(known);
    else if (known.withheld) result.behind.push(entryToRead(file));
    else result.current.push(withoutText(known));
  }
  result.behind.sort((a, b) => b.modified - a.modified);
  result.differs = result.behind.length > 0 || result.current.length !== catalog.length ||
    result.current.some((entry) => entry !== entries.get(entry.path));
  return result;
}

type FileLocation = Pick<HistoryFile, "harness" | "kind" | "path">;

/** Known files count for as long as they exist, since only some shells may set a variable such as `CODEX_HOME`. */
function sourceFiles(catalog: CatalogEntry[], env: Env): HistoryFile[] {
  const found = HARNESS_NAMES.flatMap((harness): FileLocation[] => [
    ...HISTORIES[harness].transcripts(env).map((path) => ({ harness, kind: "session" as const, path })),
    ...HISTORIES[harness].memories(env).map((path) => ({ harness, kind: "memory" as const, path })),
  ]);
  const places = new Map<string, FileLocation>();
  for (const place of [...catalog, ...found]) places.set(place.path, place);
  return [...places.values()].map(measure).filter((file) => file !== undefined);
}

function measure({ harness, kind, path }: FileLocation): HistoryFile | undefined {
  try {
    const { isFile, size, mtime } = Deno.statSync(path);
    return isFile ? { harness, kind, path, size, modified: mtime?.getTime() ?? 0 } : undefined;
  } catch {
    // Out of reach is as good as deleted.
    return undefined;
  }
}
