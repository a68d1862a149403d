/** Which of Belay's commands the permission rules name. Each command says for itself what it can do. */
import { join } from "@std/path/posix";
import type { Env } from "../../lib/base/env.ts";
import type { Access, Command } from "../../lib/cli/command.ts";
import { COMMANDS } from "../../lib/cli/commands.ts";
import { type PermissionRules, type Permit, SETUPS, type Site } from "../../lib/harness/setup.ts";
import { binFolder } from "../executables/executables.ts";
import { installedBelay, spellPath } from "../executables/spelling.ts";

type NamedCommand = [words: string, command: Command];

const TOP_LEVEL = await Promise.all(
  Object.entries(COMMANDS).map(async ([name, load]): Promise<NamedCommand> => [name, (await load()).command]),
);

function subcommandsOf([words, { subcommands = {} }]: NamedCommand): NamedCommand[] {
  return Object.entries(subcommands).map(([word, command]) => [`${words} ${word}`, command]);
}

/** Every command that can be run, subcommands included. */
export const RUNNABLE = TOP_LEVEL.flatMap((named) => [named, ...subcommandsOf(named)]).filter(([, { run }]) => run);

/** The commands that do no more than `granted`. A rule matches by prefix, so it takes in a command's subcommands. */
function commandsWithin(granted: Access[], among = TOP_LEVEL): Pick<Permit, "allowed" | "bare"> {
  const isGranted = (access: Access = "asks") => granted.includes(access);
  const allowed: string[] = [];
  const bare: string[] = [];
  for (const named of among) {
    const [words, { access, bareAccess = access }] = named;
    const subcommands = subcommandsOf(named);
    if (isGranted(access) && subcommands.every(([, command]) => isGranted(command.access))) {
      allowed.push(words);
      continue;
    }
    if (isGranted(bareAccess)) bare.push(words);
    const below = commandsWithin(granted, subcommands);
    allowed.push(...below.allowed);
    bare.push(...below.bare);
  }
  return { allowed, bare };
}

export function permitFor(granted: Access[], env: Env): Permit {
  return {
    programs: ["belay", spellPath(installedBelay(env), env)],
    paths: [...new Set([installedBelay(env), join(binFolder(env), "belay")])],
    reading: commandsWithin(["reads"]).allowed,
    ...commandsWithin(granted),
  };
}

/** What `install --permissions` writes: the commands that run nothing. */
export function permissionRules(site: Site, env: Env): PermissionRules {
  return SETUPS[site.harness].permissionRules(site, permitFor(["reads", "records"], env));
}

export function hasPermissionRules(site: Site, env: Env): boolean {
  const rules = permissionRules(site, env);
  return "path" in rules || rules.items.length > 0;
}
