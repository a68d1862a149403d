import { messageOf } from "../../base/errors.ts";
import { parseSettings } from "./parse.ts";
import type { Section, Trust } from "./section.ts";
import { type ResolvedSections, SECTIONS, type SettingsFile } from "./sections.ts";
import type { Source, Sources } from "./sources.ts";

export interface Settings extends ResolvedSections {
  /** Why a file could not be used. None of such a file applies. */
  problems: string[];
  /** Keys of the project's file that only the user may set. */
  ignored: string[];
}

export function resolveSettings(sources: Sources): Settings {
  const problems: string[] = [];
  const ignored: string[] = [];
  const [user, project] = [sources.user, sources.project].map((source) => source && parseOrNote(source, problems));
  const trust: Trust = {
    projectMayWeaken: user?.guards?.project_may_weaken ?? false,
    ignore: (key) => ignored.push(key),
  };
  const sections = Object.entries(SECTIONS) as [keyof SettingsFile, Section<unknown, unknown>][];
  const resolved = sections.map(([key, section]) => [key, section.resolve(user?.[key], project?.[key], trust)]);
  return { ...Object.fromEntries(resolved), problems, ignored };
}

function parseOrNote(source: Source, problems: string[]): SettingsFile | undefined {
  if ("problem" in source) return void problems.push(source.problem);
  try {
    return parseSettings(source.path, source.text);
  } catch (error) {
    problems.push(messageOf(error));
  }
}
