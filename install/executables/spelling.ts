/** How configurations and instructions name the installed executables. */
import { join } from "@std/path/posix";
import { type Env, homeFolder } from "../../lib/base/env.ts";
import { belayCommand } from "../../lib/base/executable.ts";
import { isInside } from "../../lib/base/folders.ts";
import { shellWord } from "../../lib/base/text.ts";
import { HOOK_NAMES, type HookName } from "../../lib/harness/event.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { binFolder, linkPath, linkState } from "./executables.ts";

const SHELL_WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|])+`;
const HOOK_COMMAND = new RegExp(
  String
    .raw`^\s*(${SHELL_WORD})(?: hook ([a-z-]+))? --harness[ =](\w+)(?: \|\| (?:true|\{ echo '[^']*' >&2; exit 2; \}))?\s*$`,
);

/** A path as a shell word, in the form that hints use. */
export function spellPath(path: string, env: Env): string {
  return belayCommand(new Map([["HOME", homeFolder(env)], ["BELAY_BIN", path]]));
}

/** The `belay` that the installed hooks name in their hints. */
export function installedBelay(env: Env): string {
  return linkState(env) === "taken" ? join(binFolder(env), "belay") : linkPath(env);
}

/** A site, and whether the user shares its configuration between machines. */
export interface SpelledSite extends Site {
  isPortable?: boolean;
}

/** An absolute path, unless the configuration is shared or a project's, which may be committed: then it starts at `~`. */
export function hookCommand({ harness, project, isPortable }: SpelledSite, hook: HookName, env: Env): string {
  const path = join(binFolder(env), `belay-${hook}`);
  const portable = () =>
    isInside(homeFolder(env), path) ? spellPath(path, env) : `${spellPath(installedBelay(env), env)} hook ${hook}`;
  return `${project || isPortable ? portable() : shellWord(path)} --harness ${harness}`;
}

/** The program and hook in a command that any Belay registered, or `undefined` for someone else's command. */
export function readHookCommand(command: string): { program: string; hook: HookName; harness?: string } | undefined {
  const [, word, named, harness] = HOOK_COMMAND.exec(command) ?? [];
  const program = word?.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
  const name = program?.slice(program.lastIndexOf("/") + 1);
  const hook = HOOK_NAMES.find((hook) => named ? name === "belay" && named === hook : name === `belay-${hook}`);
  return program && hook ? { program, hook, harness } : undefined;
}
