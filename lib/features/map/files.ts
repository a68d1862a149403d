/** Finds source files without git, so that the map works in any folder and session start runs no process. */
import ignore, { type Ignore } from "ignore";
import { type Env, folderFrom } from "../../base/env.ts";
import { entriesOf, readText } from "../../base/files.ts";
import { ancestors, isInside } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { languageOf } from "./languages.ts";

const DEPENDENCIES = ["node_modules", "bower_components", "__pycache__", "site-packages", "venv"];
const WORKSPACES = "workspaces/";

/** One ignore file, whose patterns are relative to `base`: "" or a folder that ends in `/`. */
interface Rules {
  base: string;
  patterns: Ignore;
}

/** The source files below `folder`, relative to it, nearest first. It gives up after `maxFolders` folders. */
export function* sourceFiles(folder: string, env: Env, maxFolders = Infinity): Generator<string> {
  const repository = findRepository(folder);
  const root = repository?.root ?? folder;
  const relative = (path: string) => `${path}/`.slice(root.length + 1).replace(/^\/$/, "");
  const start = relative(folder);
  const above = ancestors(folder).slice(1).filter((path) => isInside(root, path)).reverse();
  const inherited = [
    ...rulesIn(userIgnoreFile(env), ""),
    ...rulesIn(repository && `${repository.commonDir}/info/exclude`, ""),
    ...above.flatMap((path) => rulesIn(`${path}/.gitignore`, relative(path))),
  ];
  // Whoever names an ignored folder wants to see it.
  const queue = [{ base: start, rules: start && isIgnored(start, inherited) ? [] : inherited }];
  for (let next = 0; next < Math.min(queue.length, maxFolders); next++) {
    const { base, rules: outer } = queue[next]!;
    const entries = readable(() => entriesOf(`${root}/${base}`)) ?? [];
    const hasRules = entries.some(({ name, isFile }) => isFile && name === ".gitignore");
    const rules = hasRules ? [...outer, ...rulesIn(`${root}/${base}.gitignore`, base)] : outer;
    for (const { name, isFile, isDirectory } of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
      const path = base + name;
      if (isFile && languageOf(name) && !isIgnored(path, rules)) yield path.slice(start.length);
      else if (isDirectory && !isSkipped(base, name) && !isIgnored(`${path}/`, rules)) {
        queue.push({ base: `${path}/`, rules });
      }
    }
  }
}

/** In `workspaces/`, `instructions` and the names that start with `_` hold templates and archives, not workspaces. */
function isSkipped(base: string, name: string): boolean {
  if (base === WORKSPACES && (name === "instructions" || name.startsWith("_"))) return true;
  return name.startsWith(".") || DEPENDENCIES.includes(name);
}

/** The nearest ignore file that says anything about a path decides. */
function isIgnored(path: string, rules: Rules[]): boolean {
  for (const { base, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function rulesIn(file: string | undefined, base: string): Rules[] {
  const text = file && readable(() => readText(file));
  return text ? [{ base, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }] : [];
}

function userIgnoreFile(env: Env): string | undefined {
  const home = folderFrom(env, "HOME");
  const config = folderFrom(env, "XDG_CONFIG_HOME") ?? (home && `${home}/.config`);
  return config && `${config}/git/ignore`;
}

/** A file or folder that this user may not read is left out. */
export function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return undefined;
    throw error;
  }
}
