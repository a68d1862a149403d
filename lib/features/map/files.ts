/** Finds source files without git, so that the map works in any folder and session start runs no process. */
import ignore, { type Ignore } from "ignore";
import { type Env, folderFrom } from "../../base/env.ts";
import { entriesOf, readText } from "../../base/files.ts";
import { ancestors, isInside } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { languageOf, unreadLanguageOf } from "./languages.ts";
import { type Attribute, attributesIn, isOwnByPath } from "./provenance.ts";

const DEPENDENCIES = ["node_modules", "bower_components", "__pycache__", "site-packages", "venv"];
const WORKSPACES = "workspaces/";

/** One ignore file, whose patterns are relative to `base`: "" or a folder that ends in `/`. */
interface Rules {
  base: string;
  patterns: Ignore;
}

export interface FoundFile {
  /** Relative to the folder that was searched. */
  path: string;
  /** Not vendored, generated or minified. `undefined` if only its text can tell. */
  isOwn?: boolean;
}

/** The source files of any language below `folder`, nearest first. It gives up after `maxFolders` folders. */
export function* sourceFiles(folder: string, env: Env, maxFolders = Infinity): Generator<FoundFile> {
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
  const attributes = above.flatMap((path) => attributesOf(path, relative(path)));
  // Whoever names an ignored or vendored folder wants to see it.
  const isForeign = start !== "" && isOwnByPath(`${start}*`, attributes) === false;
  const queue = [{ base: start, rules: start && isIgnored(start, inherited) ? [] : inherited, attributes }];
  for (let next = 0; next < Math.min(queue.length, maxFolders); next++) {
    const { base, rules: outer, attributes: outerAttributes } = queue[next]!;
    const entries = readable(() => entriesOf(`${root}/${base}`)) ?? [];
    const has = (file: string) => entries.some(({ name, isFile }) => isFile && name === file);
    const attributes = [...outerAttributes, ...has(".gitattributes") ? attributesOf(`${root}/${base}`, base) : []];
    const rules = has(".gitignore") ? [...outer, ...rulesIn(`${root}/${base}.gitignore`, base)] : outer;
    for (const { name, isFile, isDirectory } of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
      const path = base + name;
      if (isFile && (languageOf(name) || unreadLanguageOf(name)) && !isIgnored(path, rules)) {
        const isOwn = isForeign ? isOwnByPath(name, []) ?? true : isOwnByPath(path, attributes);
        yield { path: path.slice(start.length), isOwn };
      } else if (isDirectory && !isSkipped(base, name) && !isIgnored(`${path}/`, rules)) {
        queue.push({ base: `${path}/`, rules, attributes });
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

function attributesOf(folder: string, base: string): Attribute[] {
  return attributesIn(readable(() => readText(`${folder}/.gitattributes`)) ?? "", base);
}

/** The file that `core.excludesFile` names in the user's git settings, else git's default. */
function userIgnoreFile(env: Env): string | undefined {
  const home = folderFrom(env, "HOME");
  const config = folderFrom(env, "XDG_CONFIG_HOME") ?? (home && `${home}/.config`);
  const settings = [config && `${config}/git/config`, home && `${home}/.gitconfig`]
    .map((file) => file && readable(() => readText(file)));
  const named = [...settings.join("\n").matchAll(/^\s*excludesfile\s*=\s*"?([^"#;\n]*)/gim)].at(-1)?.[1]?.trim();
  if (named) return named.replace(/^~(?=\/)/, () => home ?? "~");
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
