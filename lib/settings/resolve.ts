import { type ParsedSettings, parseSettings, partlyUnread, type SettingsProblems } from "./parse.ts";
import { isTable } from "./salvage.ts";
import type { Section, Trust } from "./section.ts";
import { type ResolvedSections, SECTIONS, type SettingsFile } from "./sections.ts";
import type { SettingsSource, Sources } from "./sources.ts";

export interface Settings extends ResolvedSections, SettingsProblems {
  /** Keys of the project's file that only the user may set. */
  ignored: string[];
  /** From the top of the tree, if the session started below it. */
  launchFolder?: string;
}

export function resolveSettings(sources: Sources): Settings {
  const user = parseSource(sources.user);
  const project = withInner(parseSource(sources.project), parseSource(sources.inner));
  const ignored: string[] = [];
  const trust: Trust = {
    projectMayWeaken: user.file.guards?.project_may_weaken ?? false,
    ignore: (key) => ignored.push(key),
  };
  const sections = Object.entries(SECTIONS) as [keyof SettingsFile, Section<unknown, unknown>][];
  const resolved = sections.map(([key, section]) => [key, section.resolve(user.file[key], project.file[key], trust)]);
  return {
    ...Object.fromEntries(resolved),
    problems: [...user.problems, ...project.problems],
    checkProblems: [...user.checkProblems, ...project.checkProblems],
    recallProblems: [...user.recallProblems, ...project.recallProblems],
    // A project's file sets no limit on checkpoints, so its mistakes hide none.
    pruneProblems: user.pruneProblems,
    ignored,
    launchFolder: sources.launchFolder,
  };
}

/** A subfolder's keys over those at the top. Its checks count wherever the session starts, so they are read apart. */
function withInner(top: ParsedSettings, inner: ParsedSettings): ParsedSettings {
  const { checks: _checks, files: _files, ...sections } = inner.file;
  const file: Record<string, unknown> = { ...top.file };
  for (const [key, value] of Object.entries(sections)) file[key] = overlaid(file[key], value);
  return {
    ...top,
    file,
    problems: [...top.problems, ...inner.problems],
    checkProblems: [...top.checkProblems, ...inner.checkProblems],
    recallProblems: [...top.recallProblems, ...inner.recallProblems],
  };
}

function overlaid(top: unknown, inner: unknown): unknown {
  if (Array.isArray(top) && Array.isArray(inner)) return [...top, ...inner];
  if (!isTable(top) || !isTable(inner)) return inner;
  return { ...top, ...Object.fromEntries(Object.keys(inner).map((key) => [key, overlaid(top[key], inner[key])])) };
}

function parseSource(source: SettingsSource | undefined): ParsedSettings {
  if (!source) return { file: {}, problems: [], checkProblems: [], recallProblems: [], pruneProblems: [] };
  if ("problem" in source) return partlyUnread(`${source.problem}, so the file is ignored`);
  return parseSettings(source.path, source.text);
}
