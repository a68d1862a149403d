import { join, relative, resolve } from "@std/path/posix";
import { once } from "../base/once.ts";
import { composerScripts, denoTasks, justRecipes, makeTargets, miseTasks, packageJson } from "./manifests.ts";

interface Runner {
  file: string;
  /** Programs that take these definitions' names as arguments. */
  programs: RegExp;
  read(folder: string): Map<string, string> | undefined;
  /** The definitions that run when `name` is asked for. */
  implied(name: string): string[];
  /** Finds the part of a definition that names others directly. */
  prerequisites?: RegExp;
}

const RUNNERS: Runner[] = [
  {
    file: "package.json",
    programs: /\b(?:npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|concurrently|deno +task|node +--run)\b/,
    read: (folder) => packageJson(folder)?.scripts,
    implied: (word) => [word === "t" ? "test" : word].flatMap((name) => [`pre${name}`, name, `post${name}`]),
  },
  {
    file: "deno.json",
    programs: /\bdeno +task\b/,
    read: denoTasks,
    implied: (name) => [name],
    prerequisites: /"dependencies":\[[^\]]*/,
  },
  {
    file: "Makefile",
    programs: /\bmake\b|\$\(MAKE\)/,
    read: makeTargets,
    implied: (name) => [name],
    prerequisites: /^.*/,
  },
  { file: "justfile", programs: /\bjust\b/, read: justRecipes, implied: (name) => [name], prerequisites: /^.*/ },
  {
    file: "mise.toml",
    programs: /\bmise\b/,
    read: miseTasks,
    implied: (name) => [name],
    prerequisites: /"depends":(?:\[[^\]]*|"[^"]*)/,
  },
  { file: "composer.json", programs: /\bcomposer\b|(?:^|")@/, read: composerScripts, implied: (name) => [name] },
];

/** A folder that a command line changes to, or tells its runner to use. */
const OTHER_FOLDER = /(?:\bcd|--prefix|--dir|--cwd|\s-C)[ =]+["']?([\w./-]+)/g;

/**
 * The scripts, tasks and recipes that a command runs, directly or through each other, by where they are defined.
 * Any word after a runner that names a definition counts: pinning one too many costs little.
 */
export function scriptsOf(command: string, root: string): Record<string, string> {
  const scripts: Record<string, string> = {};
  const folders = new Set([root, ...[...command.matchAll(OTHER_FOLDER)].map(([, name = ""]) => resolve(root, name))]);
  for (const folder of folders) {
    const tables = RUNNERS.map((runner) => ({ runner, definitions: once(() => runner.read(folder)) }));
    const follow = (text: string, definedBy?: Runner) => {
      for (const { runner, definitions } of tables) {
        for (const name of namesIn(text, runner, definedBy, definitions)) {
          const [key, body] = [`${join(relative(root, folder), runner.file)}#${name}`, definitions()?.get(name)];
          if (body === undefined || key in scripts) continue;
          scripts[key] = body;
          follow(body, runner);
        }
      }
    };
    follow(command);
  }
  return scripts;
}

function namesIn(
  text: string,
  runner: Runner,
  definedBy: Runner | undefined,
  definitions: () => Map<string, string> | undefined,
): string[] {
  const calls = text.split(/[;&|\n]/).flatMap((part) => part.split(runner.programs).slice(1));
  const prerequisites = definedBy === runner ? runner.prerequisites?.exec(text)?.[0] ?? "" : "";
  const named = [...calls, prerequisites].join(" ").replaceAll("npm:", "");
  const words = named.match(/[\w:./*-]+/g) ?? [];
  return words.flatMap((word) => {
    if (!word.includes("*")) return runner.implied(word);
    const prefix = word.slice(0, word.indexOf("*"));
    const known = [...definitions()?.keys() ?? []];
    return known.filter((name) => name.startsWith(prefix));
  });
}
