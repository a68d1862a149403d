import { type ParsedSettings, parseSettings, partlyUnread, type SettingsProblems } from "./parse.ts";
import type { Section, Trust } from "./section.ts";
import { type ResolvedSections, SECTIONS, type SettingsFile } from "./sections.ts";
import type { SettingsSource, Sources } from "./sources.ts";

export interface Settings extends ResolvedSections, SettingsProblems {
  /** Keys of the project's file that only the user may set. */
  ignored: string[];
}

export function resolveSettings(sources: Sources): Settings {
  const user = parseSource(sources.user);
  const project = parseSource(sources.project);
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
  };
}

function parseSource(source: SettingsSource | undefined): ParsedSettings {
  if (!source) return { file: {}, problems: [], checkProblems: [], recallProblems: [], pruneProblems: [] };
  if ("problem" in source) return partlyUnread(`${source.problem}, so the file is ignored`);
  return parseSettings(source.path, source.text);
}
