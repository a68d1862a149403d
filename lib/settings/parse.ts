import { BelayError } from "../base/errors.ts";
import { oneLine, withoutTags } from "../base/text.ts";
import { readToml } from "../base/toml.ts";
import { hasMergeConflict, readBrokenToml } from "./broken_toml.ts";
import { mayHideLimit } from "./checkpoints.ts";
import { type SettingFault, type TomlTable, unknownKey } from "./salvage.ts";
import { SECTIONS, type SettingsFile } from "./sections.ts";

/** The mistakes in the settings, each naming its file and its key or line. */
export interface SettingsProblems {
  problems: string[];
  /** Those that may hide a check or a gate. While there is one, no work is verified. */
  checkProblems: string[];
  /** Those that may hide an exclusion from recall. While there is one, nothing is recalled. */
  recallProblems: string[];
  /** Those that may hide a limit on checkpoints. While there is one, no checkpoint is pruned. */
  pruneProblems: string[];
}

export interface ParsedSettings extends SettingsProblems {
  /** All that the file says rightly. */
  file: SettingsFile;
}

const MAX_NAMED = 10;

export function parseSettings(path: string, text: string): ParsedSettings {
  let toml: TomlTable;
  try {
    toml = readToml(path, text);
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    return parseBrokenFile(error.message, text);
  }
  const { file, faults } = readSections(toml);
  return {
    file,
    problems: describeFaults(path, faults),
    checkProblems: describeFaults(path, faults.filter(mayHideCheck)),
    recallProblems: describeFaults(path, faults.filter(mayHideExclusion)),
    pruneProblems: describeFaults(path, faults.filter((fault) => mayHideLimit(fault, toml))),
  };
}

/** The part of a file that cannot be read may say anything. */
export function partlyUnread(problem: string, file: SettingsFile = {}): ParsedSettings {
  return { file, problems: [problem], checkProblems: [problem], recallProblems: [problem], pruneProblems: [problem] };
}

function parseBrokenFile(syntaxError: string, text: string): ParsedSettings {
  // A session pins the checks that it finds, and those of a broken file may be the wrong ones.
  const { checks: _checks, ...file } = readSections(readBrokenToml(text)).file;
  const cause = hasMergeConflict(text) ? `${syntaxError} (the file has a merge conflict)` : syntaxError;
  return partlyUnread(`${cause}, so its checks and the lines that cannot be read are ignored`, file);
}

function readSections(toml: TomlTable): { file: SettingsFile; faults: SettingFault[] } {
  const file: TomlTable = {};
  const faults: SettingFault[] = [];
  for (const [key, value] of Object.entries(toml)) {
    if (!isSection(key)) {
      faults.push(unknownKey([key]));
      continue;
    }
    const section = SECTIONS[key].read(value);
    if (section.kept !== undefined) file[key] = section.kept;
    for (const fault of section.faults) faults.push({ ...fault, path: [key, ...fault.path] });
  }
  return { file, faults };
}

function isSection(key: string): key is keyof typeof SECTIONS {
  return Object.hasOwn(SECTIONS, key);
}

/** A header in the wrong case, such as `[Checks]`, hides all that stands under it. */
function mayHideCheck({ path, isUnknownKey }: SettingFault): boolean {
  const [section, key] = path.map((name) => name.toLowerCase());
  if (section === "workflow") return key === undefined || !isUnknownKey;
  return section === "checks" || section === "min_version";
}

function mayHideExclusion({ path }: SettingFault): boolean {
  const [section, key = "recall"] = path.map((name) => name.toLowerCase());
  return section === "recall" || (section === "features" && key === "recall");
}

function describeFaults(file: string, faults: SettingFault[]): string[] {
  const named = faults.slice(0, MAX_NAMED).map(({ path, why, effect }) => {
    const key = withoutTags(oneLine(path.join("."), 100));
    return `${file}: ${key}: ${why}, so ${effect}`;
  });
  const more = faults.length - named.length;
  return more ? [...named, `${file}: ${more} more mistakes`] : named;
}
