/** The project files that define named commands. */
import { type JsonValue, parse as parseJsonc } from "@std/jsonc";
import { join } from "@std/path/posix";
import { orNothing } from "../base/disk.ts";
import { readText } from "../base/files.ts";
import { tomlTable } from "../base/toml.ts";

type Manifest = Record<string, JsonValue | undefined>;

function firstText(root: string, names: string[]): string | undefined {
  const texts = names.map((name) => orNothing(() => readText(join(root, name))));
  return texts.find((text) => text !== undefined)?.replaceAll("\r\n", "\n");
}

function readManifest(root: string, ...names: string[]): Manifest | undefined {
  const text = firstText(root, names);
  try {
    return text === undefined ? undefined : asManifest(parseJsonc(text));
  } catch {
    // It defines nothing while it is broken, and the tool that owns it will say so when a check runs.
    return {};
  }
}

function asManifest(value: JsonValue | undefined): Manifest {
  return value && typeof value === "object" && !Array.isArray(value) ? value : {};
}

function commandsIn(table: JsonValue | undefined): Map<string, string> {
  const entries = Object.entries(asManifest(table));
  return new Map(entries.map(([name, body]) => [name, typeof body === "string" ? body : JSON.stringify(body)]));
}

export interface PackageJson {
  scripts: Map<string, string>;
  manager?: string;
  /** Patterns for the folders of its packages. */
  workspaces: string[];
}

export function packageJson(root: string): PackageJson | undefined {
  const manifest = readManifest(root, "package.json");
  if (!manifest) return undefined;
  const manager = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(manifest.packageManager))?.[0];
  const listed = asManifest(manifest.workspaces).packages ?? manifest.workspaces;
  return {
    scripts: commandsIn(manifest.scripts),
    manager,
    workspaces: Array.isArray(listed) ? listed.map(String) : [],
  };
}

export function composerScripts(root: string): Map<string, string> {
  return commandsIn(readManifest(root, "composer.json")?.scripts);
}

export function denoTasks(root: string): Map<string, string> | undefined {
  const manifest = readManifest(root, "deno.json", "deno.jsonc");
  return manifest && commandsIn(manifest.tasks);
}

/** Each plain target's prerequisites and recipe. */
export function makeTargets(root: string): Map<string, string> {
  const text = firstText(root, ["GNUmakefile", "makefile", "Makefile"]) ?? "";
  const targets = new Map<string, string>();
  const rules = text.matchAll(/^([\w./ -]+?)::?(?![:=])(.*(?:\n(?:\t.*|#.*|$))*)/gm);
  for (const [, names = "", body = ""] of rules) {
    const recipe = body.replace(/^#.*$/gm, "").replace(/\n+/g, "\n").trimEnd();
    for (const name of names.trim().split(/ +/)) {
      targets.set(name, [targets.get(name), recipe].filter(Boolean).join("\n"));
    }
  }
  return targets;
}

/** The dependencies and body of each recipe that needs no argument. */
export function justRecipes(root: string): Map<string, string> {
  const text = firstText(root, ["justfile", "Justfile", "JUSTFILE", ".justfile"]) ?? "";
  const optionalParameter = /[ \t]+(?:\*\$?[\w-]+|[+*]?\$?[\w-]+ *= *(?:"[^"\n]*"|'[^'\n]*'|[\w-]+))/.source;
  const recipe = new RegExp(`^@?([\\w-]+)(?:${optionalParameter})*[ \\t]*:(?!=)(.*(?:\\n(?:[ \\t].*|$))*)`, "gm");
  return new Map([...text.matchAll(recipe)].map(([, name = "", body = ""]) => [name, body.trimEnd()]));
}

/** The tasks in mise's settings. It also has tasks that are files. */
export function miseTasks(root: string): Map<string, string> {
  try {
    return commandsIn(tomlTable(firstText(root, ["mise.toml", ".mise.toml"]) ?? "").tasks as JsonValue);
  } catch {
    // As with a broken manifest.
    return new Map();
  }
}
