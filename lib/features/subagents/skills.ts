import { basename } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { entriesOf, statOf } from "../../base/files.ts";
import { ancestors, isInside, realPath } from "../../base/folders.ts";
import { readRange } from "../../base/lines.ts";
import { projectRoot } from "../../base/repository.ts";
import { HARNESSES } from "../../harness/harness.ts";
import type { HarnessName } from "../../harness/names.ts";

export interface Skill {
  /** The name that the harness knows it by. */
  name: string;
  /** Its `SKILL.md`. */
  path: string;
}

const FRONT_MATTER_BYTES = 4096;
const DECLARED_NAME = /^---\r?\n(?:(?!---).*\r?\n)*?name:[ \t]*["']?([\w-]+)["']?[ \t]*\r?\n/;

/** The skills that a harness finds from `cwd`, under each name that may mean them. The project's come first. */
export function installedSkills(harness: HarnessName, cwd: string, env: Env): Map<string, Skill> {
  const skills = new Map<string, Skill>();
  for (const folder of skillFolders(harness, cwd, env)) {
    const path = realPath(`${folder}/SKILL.md`);
    if (!statOf(path)?.isFile) continue;
    const start = new TextDecoder().decode(readRange(path, 0, FRONT_MATTER_BYTES));
    const own = DECLARED_NAME.exec(start)?.[1] ?? basename(folder);
    const plugin = HARNESSES[harness].delegation.pluginInPath?.exec(folder)?.[1];
    const name = plugin ? `${plugin}:${own}` : own;
    for (const alias of [name, own, basename(folder)]) if (!skills.has(alias)) skills.set(alias, { name, path });
  }
  return skills;
}

function skillFolders(harness: HarnessName, cwd: string, env: Env): string[] {
  const patterns = HARNESSES[harness].delegation.skillFolders;
  const root = projectRoot(cwd, env);
  const home = folderFrom(env, "HOME");
  const under = (base: string, entries: string[]) => entries.flatMap((entry) => expand(base, entry.split("/")));
  return [
    ...ancestors(cwd).filter((folder) => isInside(root, folder)).flatMap((base) => under(base, patterns.project)),
    ...home
      ? [...under(HARNESSES[harness].places.userFolder(env), patterns.config), ...under(home, patterns.home)]
      : [],
  ];
}

/** Names are taken highest first, so that a plugin's latest version wins. */
function expand(base: string, [part, ...rest]: string[]): string[] {
  if (part === undefined) return [base];
  const names = part === "*" ? entriesOf(base).map(({ name }) => name) : [part];
  return names.sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .flatMap((name) => expand(`${base}/${name}`, rest));
}
