import { dirname, join } from "@std/path/posix";
import { lstatOf, readText } from "../../base/files.ts";
import { scriptsOf } from "../scripts.ts";

export interface CheckedProject {
  root: string;
  checks: readonly { command: string; cwd?: string }[];
}

/** A file in the place of a program, or given to an interpreter. One that is given to a linter is not run. */
const RUN_FILE = new RegExp(
  String.raw`(?:^|[;&|(]|\b(?:exec|then|do)\s)[ \t@]*(?:\w+=\S*[ \t]+)*["']?([\w.-]*/[\w./-]+)` + "|" +
    String.raw`(?:\b(?:(?:ba|z|da)?sh|source|node|tsx|python[\d.]*|ruby|perl|php|(?:deno|bun|go|uv) run)|(?:^|\s)\.)` +
    String.raw`[ \t]+(?:-[\w=-]+[ \t]+)*["']?([\w./-]+)`,
  "gm",
);

/** A check may also run the product itself, which stays source. */
const PRODUCT = /(?:^|\/)(?:src|lib|app|cmd|pkg|dist)\/|(?:^|\/)(?:index|main|cli|app|server)\.\w+$/;
const TOOLING = /(?:^|\/)(?:scripts?|tools?|tasks|hack|dev)\/|(?:^|[/_.-])(?:tests?|checks?|lint|ci|verify|run)\b/;

/** The project's script files that its checks run: directly, through a task or a recipe, or through each other. */
export function checkScriptsOf({ root, checks }: CheckedProject): Set<string> {
  const found = new Set<string>();
  const isFile = (path: string) => !path.startsWith("../") && lstatOf(join(root, path))?.isFile;
  for (const { command, cwd = "." } of checks) {
    const definitions = Object.entries(scriptsOf(command, join(root, cwd)));
    const direct = definitions.flatMap(([place, body]) =>
      filesRunBy(body, join(cwd, dirname(place.replace(/#.*/, ""))))
    );
    for (const path of [...filesRunBy(command, cwd), ...direct]) {
      if (isFile(path) && !PRODUCT.test(path)) found.add(path);
    }
  }
  for (const script of found) {
    const text = (readText(join(root, script)) ?? "").replace(/"?\$\(dirname [^)]*\)"?|\$\{?\w+\}?(?="?\/)"?/g, ".");
    const called = [...filesRunBy(text, "."), ...filesRunBy(text, dirname(script))];
    for (const path of called) {
      if (TOOLING.test(path) && !PRODUCT.test(path) && isFile(path)) found.add(path);
    }
  }
  return found;
}

function filesRunBy(commands: string, folder: string): string[] {
  const changedTo = [...commands.matchAll(/\bcd +["']?([\w./-]+)/g)].map(([, name = ""]) => join(folder, name));
  const names = [...commands.matchAll(RUN_FILE)].map(([, program, argument]) => program ?? argument ?? "");
  return [folder, ...changedTo].flatMap((place) => names.map((name) => join(place, name)));
}
