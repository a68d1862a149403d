/** The projects in a tree, and the files that each one's checks depend on. */
import { basename, dirname, join } from "@std/path/posix";
import { folderPattern } from "../../model/pins.ts";
import { scriptsOf } from "../scripts.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import type { TreeFolder } from "./folder.ts";

export interface Project {
  folder: TreeFolder;
  ecosystem: Ecosystem;
  /** By the name of their check. */
  commands: Map<string, string>;
  /** The text of its manifests. */
  manifests: string;
}

/** A project here serves the one around it, and usually needs a browser, a server or hours. */
const SIDE_FOLDER = /(?:^|\/)(?:docs?|tests?|spec|e2e|bench(?:es|marks?)?|fuzz(?:ing)?|demos?|playgrounds?)(?:\/|$)/i;

/** `folders` are outermost first. A project whose tests another one runs is part of that one. */
export function projectsIn(folders: TreeFolder[]): Project[] {
  const projects: Project[] = [];
  for (const folder of folders) {
    const around = projects.filter((project) => project.folder.holds(folder) && hasTests(project));
    if (around.some((outer) => SIDE_FOLDER.test(outer.folder.pathTo(folder)) || delegatesTo(outer, folder))) continue;
    projects.push(...projectsAt(folder, around));
  }
  return projects;
}

function projectsAt(folder: TreeFolder, around: Project[]): Project[] {
  const including = around.filter((outer) => outer.ecosystem.includes?.(outer.folder, folder));
  const here: Project[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    const tested = [...including, ...here.filter(hasTests)].map((project) => project.ecosystem.name);
    if ([ecosystem.name, ...ecosystem.yieldsTo ?? []].some((name) => tested.includes(name))) continue;
    if (ecosystem.isTaskRunner && (around.length || tested.length)) continue;
    const project = projectAt(folder, ecosystem, around.length === 0);
    if (project) here.push(project);
  }
  return here;
}

function projectAt(folder: TreeFolder, ecosystem: Ecosystem, isOutermost: boolean): Project | undefined {
  const manifests = folder.named(ecosystem.manifests);
  const mayLackManifest = isOutermost || folder.lineage().length === 2;
  if (!manifests.length && !(mayLackManifest && ecosystem.isProjectWithoutManifest?.(folder))) return undefined;
  const found = Object.entries(ecosystem.checks(folder));
  const commands = new Map(found.flatMap(([name, command]) => command ? [[name, command]] : []));
  return commands.size ? { folder, ecosystem, commands, manifests: folder.text(...manifests) } : undefined;
}

function hasTests({ commands, ecosystem }: Project): boolean {
  return commands.has("test") || ecosystem.isTaskRunner === true;
}

/** A task runner whose test task enters the folder runs its tests. */
function delegatesTo({ ecosystem, commands, folder }: Project, inner: TreeFolder): boolean {
  const tasks = () => [...commands.values()].flatMap((command) => Object.values(scriptsOf(command, folder.absolute)));
  return ecosystem.isTaskRunner === true && mentions(tasks().join("\n"), inner);
}

function mentions(text: string, { path }: TreeFolder): boolean {
  return text.split(/[^\w.-]+/).includes(basename(path));
}

/**
 * Its folder without the projects inside, and whatever else its manifests name. A name too many only costs a run.
 * `undefined` if that is the whole tree.
 */
export function pathsOf(project: Project, projects: Project[]): string[] | undefined {
  const { folder } = project;
  const used = usedBy(project, projects);
  const inner = projects.filter((other) => other.folder !== folder && folder.holds(other.folder));
  // Code can import a project of its own kind without naming it in a manifest.
  const needed = inner.filter((other) => used.includes(other) || other.ecosystem === project.ecosystem);
  const apart = inner.filter((other) => !needed.some((one) => other.folder.holds(one.folder)))
    .map((other) => `!${folderPattern(other.folder.path)}`);
  if (!folder.path && !apart.length) return undefined;
  const outside = used.flatMap((one) => [one.folder.path, ...pathsAbove(one)])
    .filter((path) => folder.path && path && !`${path}/`.startsWith(`${folder.path}/`));
  return [...new Set([folderPattern(folder.path), ...outside.map((path) => `/${path}`), ...apart])];
}

/** The project itself, and those that it names, directly or through each other. */
function usedBy(project: Project, projects: Project[]): Project[] {
  const used = new Set([project]);
  for (const user of used) {
    const mayUse = (other: Project) => other.ecosystem === user.ecosystem || user.folder.holds(other.folder);
    // A manifest that has its own folder's name in it does not mean a namesake.
    const others = projects.filter(({ folder }) =>
      !folder.holds(project.folder) && basename(folder.path) !== basename(user.folder.path)
    );
    for (const other of others) if (mayUse(other) && mentions(user.manifests, other.folder)) used.add(other);
  }
  return [...used];
}

/** What its manifests reach by `..`, from the top of the tree. Another project's manifest stands for that project. */
function pathsAbove({ folder, manifests, ecosystem }: Project): string[] {
  const relative = manifests.replace(/\\+/g, "/").match(/(?:\.\.\/)+[\w@-][\w@./-]*/g) ?? [];
  const paths = relative.map((path) => join(folder.path, path).replace(/\/$/, ""));
  const isOtherProject = (path: string) => path.includes("/") && ecosystem.manifests.test(basename(path));
  return paths.filter((path) => !path.startsWith("..")).map((path) => isOtherProject(path) ? dirname(path) : path);
}
