import type { DeclaredCheck } from "../model/pins.ts";
import type { TreeFolder } from "./detect/folder.ts";
import { pathsOf, projectsIn } from "./detect/projects.ts";
import { foldersToSearch } from "./detect/search.ts";

/** A check, and the folder whose files declare or imply it. */
export interface FoundCheck {
  folder: TreeFolder;
  name: string;
  check: DeclaredCheck;
}

/** The checks that a tree's own files imply, by name. */
export function detectChecks(root: string, launchFolder?: string): Record<string, DeclaredCheck> {
  return byName(impliedChecks(foldersToSearch(root, launchFolder)));
}

export function impliedChecks(folders: TreeFolder[]): FoundCheck[] {
  const projects = projectsIn(folders);
  return projects.flatMap((project) => {
    const { folder, ecosystem, commands } = project;
    const paths = pathsOf(project, projects);
    return [...commands].map(([name, command]) => {
      const report = name === "test" && ecosystem.report;
      const place = { ...folder.path && { cwd: folder.path }, ...paths && { paths }, ...report && { report } };
      return { folder, name, check: { command, ...place, ecosystem: ecosystem.name } };
    });
  });
}

/** Where several folders have checks, a name starts with its folder. A name that is taken gets its ecosystem too. */
export function byName(found: FoundCheck[]): Record<string, DeclaredCheck> {
  const hasSeveralFolders = new Set(found.map(({ folder }) => folder.path)).size > 1;
  const checks = new Map<string, DeclaredCheck>();
  for (const { folder, name, check } of found) {
    const prefix = hasSeveralFolders && folder.path ? `${folder.path.replaceAll("/", "-")}-` : "";
    let unique = prefix + name;
    if (checks.has(unique) && check.ecosystem) unique = `${prefix}${check.ecosystem}-${name}`;
    while (checks.has(unique)) unique += "-2";
    checks.set(unique, check);
  }
  return Object.fromEntries(checks);
}
