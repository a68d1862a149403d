/** One small file for each repository with its latest conversations, which is all that session start reads of the index. */
import * as z from "zod/mini";
import { entriesOf, readText, removeIfPresent, replaceFile } from "../../base/files.ts";
import { HARNESS_NAMES } from "../../harness/names.ts";
import { DamagedStateError, Document, type Format } from "../../state/document.ts";
import { folderKey } from "../../state/keys.ts";
import type { Store } from "../../state/store.ts";
import type { CatalogEntry } from "./catalog.ts";
import { LISTS } from "./layout.ts";

const listedSchema = () =>
  z.object({
    id: z.string(),
    harness: z.enum(HARNESS_NAMES),
    path: z.string(),
    folder: z.string(),
    at: z.number(),
    request: z.string(),
    title: z.optional(z.string()),
  });

export type Listed = z.infer<ReturnType<typeof listedSchema>>;

/** Five are shown. The rest stand in for the present session, and for any that were deleted since. */
const KEPT_PER_HARNESS = 8;

const FORMAT: Format<{ sessions: Listed[] }> = {
  version: 1,
  durable: false,
  schema: () => z.object({ sessions: z._default(z.array(listedSchema()), []) }),
};

function listDocument(home: Store, repository: string): Document<{ sessions: Listed[] }> {
  return new Document(home, `${LISTS}/${folderKey(repository)}.json`, FORMAT);
}

/** The newest first. A damaged list is empty until the next refresh writes it again. */
export function readList(home: Store, repository: string): Listed[] {
  try {
    return listDocument(home, repository).read()?.sessions ?? [];
  } catch (error) {
    if (error instanceof DamagedStateError) return [];
    throw error;
  }
}

/** Makes the lists agree with `entries`. The caller holds the writer's lock. */
export function writeLists(home: Store, entries: CatalogEntry[]): void {
  const unused = new Set(entriesOf(home.path(LISTS)).map(({ name }) => home.path(`${LISTS}/${name}`)));
  for (const [repository, sessions] of latestSessions(entries)) {
    const document = listDocument(home, repository);
    const content = document.serialize({ sessions });
    if (readText(document.path) !== content) replaceFile(document.path, content, FORMAT);
    unused.delete(document.path);
  }
  unused.forEach(removeIfPresent);
}

function latestSessions(entries: CatalogEntry[]): Map<string, Listed[]> {
  const summaries = new Map(entries.filter(({ kind }) => kind === "memory").map((memo) => [memo.session, memo.title]));
  const lists = new Map<string, Listed[]>();
  for (const entry of entries.toSorted((a, b) => b.lastSaidAt - a.lastSaidAt || a.path.localeCompare(b.path))) {
    const { id, harness, path, folder, repository, request, lastSaidAt: at } = entry;
    if (!folder || !repository || !request || entry.headless) continue;
    const sessions = lists.get(repository) ?? [];
    const peers = sessions.filter((other) => other.harness === harness);
    if (peers.length === KEPT_PER_HARNESS || peers.some((other) => other.id === id)) continue;
    const title = entry.name ?? entry.title ?? summaries.get(id);
    lists.set(repository, [...sessions, { id, harness, path, folder, at, request, title }]);
  }
  return lists;
}
