import { quoted } from "../base/text.ts";
import { addedLines, addedToFile } from "./added_lines.ts";
import { type Effects, noEffects } from "./effects.ts";
import { destinationOf, entryOf } from "./links.ts";
import { anchored } from "./spelled_paths.ts";

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  removed: string[];
  added: string[];
  hasBody: boolean;
}

const HEADER = /^\*\*\* (Add|Update|Delete) File:(.*)$/;
const MOVE = "*** Move to:";
const MAX_PROBLEMS = 10;

/** The effects of a patch in the `*** Begin Patch` format. A malformed one still gives those of the files it names. */
export function patchEffects(patch: string, cwd: string | undefined): Effects {
  const effects = noEffects();
  const report = (problem: string) => {
    if (effects.patchProblems.length < MAX_PROBLEMS) effects.patchProblems.push(problem);
  };
  const sections = readSections(withoutEnvelope(patch, report), report);
  if (sections.length === 0) report("It names no file to add, update or delete.");
  for (const section of sections) {
    if (!section.path) report(`A line "*** ${section.verb} File:" has no path.`);
    else if (section.verb === "Update" && !section.hasBody && !section.movedTo) {
      report(`The update of ${quoted(section.path)} has no changes.`);
    }
    if (section.path) record(section, cwd, effects);
  }
  return effects;
}

function withoutEnvelope(patch: string, report: (problem: string) => void): string[] {
  let lines = patch.trim().split(/\r?\n/);
  if (/^(?:apply_patch )?<<\s*['"]?\w+['"]?$/.test(lines[0] ?? "")) lines = lines.slice(1, -1);
  if (lines[0]?.trim() === "*** Begin Patch") lines.shift();
  else report('It does not start with "*** Begin Patch".');
  if (lines.at(-1)?.trim() === "*** End Patch") lines.pop();
  else report('It does not end with "*** End Patch".');
  return lines;
}

function readSections(lines: string[], report: (problem: string) => void): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    const section = sections.at(-1);
    // Inside an update, an indented header is a line of context.
    const [, verb, path = ""] = HEADER.exec(section?.verb === "Update" ? line : line.trim()) ?? [];
    if (verb) {
      sections.push({ verb, path: path.trim(), removed: [], added: [], hasBody: false });
      continue;
    }
    const isTaken = section !== undefined && takeLine(section, line);
    if (!isTaken && line.trim()) report(`The line ${quoted(line, 80)} fits no hunk.`);
  }
  return sections;
}

function takeLine(section: Section, line: string): boolean {
  if (line.startsWith("+") && section.verb !== "Delete") section.added.push(line.slice(1));
  else if (section.verb !== "Update") return false;
  else if (line.startsWith(MOVE)) section.movedTo = line.slice(MOVE.length).trim();
  else if (line.startsWith("-")) section.removed.push(line.slice(1));
  else if (!line.startsWith(" ")) return line.startsWith("@@") || line.trim() === "*** End of File";
  section.hasBody = true;
  return true;
}

function record({ verb, path, movedTo, removed, added }: Section, cwd: string | undefined, effects: Effects): void {
  const located = (name: string) => {
    if (cwd !== undefined || name.startsWith("/")) return anchored(cwd ?? "/", name);
    effects.mayDestroy = true;
  };
  const gone = (verb === "Delete" || movedTo) && located(path);
  if (gone) effects.deletes.push({ path: entryOf(gone), recursive: false, moved: verb !== "Delete" });
  const written = verb !== "Delete" && located(movedTo || path);
  if (!written) return;
  const destination = destinationOf(written);
  const text = added.join("\n");
  effects.writes.push({
    path: destination,
    added: verb === "Add" ? addedToFile(destination, text) : addedLines(removed.join("\n"), text),
  });
}
