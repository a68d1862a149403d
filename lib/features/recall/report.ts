/** Hits and excerpts as the CLI shows them. */
import { lines, oneLine, plural, quoted, untrusted } from "../../base/text.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import type { Excerpt } from "./around.ts";
import type { CatalogEntry } from "./catalog.ts";
import { type Hit, snippetOf } from "./ranking.ts";
import type { RecallScope } from "./scope.ts";
import { dayOf } from "./wording.ts";

const MAX_PATHS = 10;

export const hitId = ({ entry, passage }: Hit): string => `${entry.id}:${passage.number}`;

export function hitText(hit: Hit, repository: string): string {
  const { entry, passage, complete } = hit;
  const facts = [
    hitId(hit),
    dayOf(passage.at),
    HARNESS_TITLES[entry.harness],
    passage.role,
    ...labels(entry, repository),
  ];
  return `${facts.join("  ")}${complete ? "" : "  (some of the words)"}\n  ${snippetOf(hit)}`;
}

export function hitJson(hit: Hit): object {
  const { entry, passage: { at, role }, score, complete } = hit;
  const date = new Date(at).toJSON();
  return {
    id: hitId(hit),
    ...entryJson(entry),
    date,
    role,
    snippet: snippetOf(hit),
    complete,
    score: +score.toFixed(2),
  };
}

export function excerptText({ entry, passages, total }: Excerpt, repository: string): string {
  const head = [entry.id, HARNESS_TITLES[entry.harness], plural(total, "passage"), ...labels(entry, repository)];
  const body = passages.map(({ number, role, at, text }) =>
    `[${number}] ${dayOf(at)} ${role}\n${text.replace(/^(?=.)/gm, "  ")}`
  );
  return [head.join("  "), ...body].join("\n\n");
}

export function excerptJson({ entry, passages, total }: Excerpt): object {
  const shown = passages.map(({ number, role, at, text }) => ({ number, role, date: new Date(at).toJSON(), text }));
  return { ...entryJson(entry), total, passages: shown };
}

/** Such as "3 sessions and 1 memory file". */
export function describeCount(entries: CatalogEntry[]): string {
  const sessions = entries.filter(({ kind }) => kind === "session").length;
  return `${plural(sessions, "session")} and ${plural(entries.length - sessions, "memory file")}`;
}

/** An agent gets recalled text marked as data; a person gets it as it is. */
export function framed(text: string, { isAgent }: RecallScope): string {
  return isAgent ? untrusted("past sessions", text) : text;
}

export function nothingFound(scope: RecallScope, elsewhere: string[]): string {
  const whose = scope.only ? ` in ${HARNESS_TITLES[scope.only]}'s history` : "";
  if (elsewhere.length === 0) return `Nothing matches${whose}, in any folder. Try fewer or other words.`;
  return lines(
    `Nothing matches${whose} for this repository, but there are hits elsewhere:`,
    framed(pathList(elsewhere), scope),
    "Add --all to see them.",
  );
}

/** The first few paths, one to a line. */
export function pathList(paths: string[]): string {
  const rest = paths.length - MAX_PATHS;
  return lines(
    ...paths.slice(0, MAX_PATHS).map((path) => `  ${oneLine(path, 1000)}`),
    rest > 0 && `  and ${rest} more`,
  );
}

function labels(entry: CatalogEntry, repository: string): string[] {
  if (entry.kind === "memory") return [oneLine(entry.path)];
  const title = entry.name ?? entry.title;
  const elsewhere = entry.repository === repository ? [] : [oneLine(entry.folder ?? "unknown folder")];
  return [...elsewhere, ...title ? [quoted(title, 60)] : []];
}

function entryJson({ id, harness, folder, path, name, title }: CatalogEntry): object {
  return { session: id, harness, folder: folder ?? null, path, title: name ?? title ?? null };
}
