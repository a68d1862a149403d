/** The project files that define named commands. */
import { type JsonValue, parse as parseJsonc } from "@std/jsonc";
import { join } from "@std/path/posix";
import { readText } from "../base/files.ts";

type Manifest = Record<string, JsonValue | undefined>;

function readManifest(root: string, ...names: string[]): Manifest | undefined {
  const text = names.map((name) => readText(join(root, name))).find((text) => text !== undefined);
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

export function packageJson(root: string): { scripts: Map<string, string>; manager?: string } | undefined {
  const manifest = readManifest(root, "package.json");
  const manager = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(manifest?.packageManager))?.[0];
  return manifest && { scripts: commandsIn(manifest.scripts), manager };
}

export function denoTasks(root: string): Map<string, string> | undefined {
  const manifest = readManifest(root, "deno.json", "deno.jsonc");
  return manifest && commandsIn(manifest.tasks);
}

/** Each plain target's prerequisites and recipe. */
export function makeTargets(root: string): Map<string, string> {
  const text = ["GNUmakefile", "makefile", "Makefile"].map((name) => readText(join(root, name))).find(Boolean) ?? "";
  const targets = new Map<string, string>();
  const rules = text.replaceAll("\r\n", "\n").matchAll(/^([\w./ -]+?)::?(?![:=])(.*(?:\n(?:\t.*|#.*|$))*)/gm);
  for (const [, names = "", body = ""] of rules) {
    const recipe = body.replace(/^#.*$/gm, "").replace(/\n+/g, "\n").trimEnd();
    for (const name of names.trim().split(/ +/)) {
      targets.set(name, [targets.get(name), recipe].filter(Boolean).join("\n"));
    }
  }
  return targets;
}
