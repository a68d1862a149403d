/** The checks that a tree has now: those that its `belay.toml` files declare, and those that are detected. */
import { join } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import { commandLine, type DeclaredCheck, folderPattern } from "../model/pins.ts";
import { type Settings, SETTINGS_FILE, settingsIn } from "../settings/load.ts";
import { isHomeOrAbove } from "../tree/listing.ts";
import { byName, type FoundCheck, impliedChecks } from "./detect.ts";
import { TreeFolder } from "./detect/folder.ts";
import { foldersToSearch } from "./detect/search.ts";

export interface ProjectChecks {
  checks: Record<string, DeclaredCheck>;
  /** The mistakes in any of the settings that may hide a check. */
  problems: string[];
}

/** A file that declares checks speaks for its folder and all below it, so nothing is detected there. */
export function projectChecks(root: string, settings: Settings, env: Env): ProjectChecks {
  const folders = isHomeOrAbove(root, env) ? [new TreeFolder(root)] : foldersToSearch(root, settings.launchFolder);
  const inner = folders.filter((folder) => folder.path && folder.has(SETTINGS_FILE))
    .map((folder) => ({ folder, own: settingsIn(folder.absolute) }));
  const innerChecks = inner.flatMap(({ folder, own }) => declaredIn(folder, own.checks));
  // The user's own checks serve only a project that declares none.
  const top = innerChecks.length && !hasChecks(settingsIn(root)) ? { ...settings, checks: {} } : settings;
  const files = [{ folder: folders[0]!, own: top }, ...inner];

  // A file that cannot be read may declare anything, so nothing is detected in its place.
  const settled = files.filter(({ own }) => hasChecks(own) || own.checkProblems.length).map(({ folder }) => folder);
  const isOpen = ({ folder }: FoundCheck) => !settled.some((outer) => outer.holds(folder));
  const detected = settled.some(({ path }) => !path) ? [] : impliedChecks(folders).filter(isOpen);
  const topChecks = declaredIn(folders[0]!, top.checks);
  const isNew = ({ check }: FoundCheck) => !topChecks.some((known) => commandLine(known.check) === commandLine(check));
  return {
    checks: byName([...topChecks, ...innerChecks.filter(isNew), ...detected]),
    problems: [...new Set(files.flatMap(({ own }) => own.checkProblems))],
  };
}

function hasChecks({ checks }: Settings): boolean {
  return Object.keys(checks).length > 0;
}

function declaredIn(folder: TreeFolder, checks: Settings["checks"]): FoundCheck[] {
  return Object.entries(checks).map(([name, check]) => ({ folder, name, check: fromTop(folder.path, check) }));
}

/** A file in a subfolder names folders and patterns from there. */
function fromTop(folder: string, check: DeclaredCheck): DeclaredCheck {
  if (!folder) return check;
  const paths = check.paths?.map((pattern) => patternFromTop(folder, pattern)) ?? [folderPattern(folder)];
  return { ...check, cwd: join(folder, check.cwd ?? "."), paths };
}

function patternFromTop(folder: string, pattern: string): string {
  if (pattern.startsWith("!")) return `!${patternFromTop(folder, pattern.slice(1))}`;
  // As in `.gitignore`, a bare name matches at any depth.
  const isBareName = !pattern.slice(0, -1).includes("/");
  return join(folderPattern(folder), isBareName ? "**" : "", pattern);
}
