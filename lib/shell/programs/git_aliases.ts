/** Git's aliases: those in its configuration, and those that the command itself defines. */
import { findRepository } from "../../base/repository.ts";
import { isKnown } from "../interpreter/unknown.ts";
import type { Options } from "../options.ts";
import type { Process } from "./process.ts";
import { splitQuoted } from "./xargs.ts";

/** No alias can replace one of git's own commands, so for these git need not be asked. */
const OWN_COMMANDS = new Set(
  `add am apply archive bisect blame branch bundle cat-file check-attr check-ignore check-ref-format checkout
  checkout-index cherry cherry-pick clean clone commit commit-tree config count-objects describe diff diff-files
  diff-index diff-tree fetch for-each-ref format-patch fsck gc grep hash-object help init log ls-files ls-remote
  ls-tree merge merge-base merge-tree mv name-rev notes prune pull push range-diff read-tree rebase reflog remote reset
  restore rev-list rev-parse revert rm shortlog show show-ref sparse-checkout stash status submodule switch
  symbolic-ref tag update-index update-ref version worktree write-tree`.split(/\s+/),
);

/**
 * Runs the alias that a git command names, and tells whether there was one. `outer` is the whole command, and
 * `process` is what follows its subcommand, in the folder that `-C` leads to.
 */
export function runAlias(outer: Process, globals: Options, process: Process): boolean {
  const [verb = ""] = globals.operands;
  if (!verb || !isKnown(verb) || OWN_COMMANDS.has(verb)) return false;
  const definition = definitionOf(`alias.${verb.toLowerCase()}`, globals, process);
  if (definition === undefined) return false;
  if (definition.startsWith("!")) {
    runShellAlias(definition.slice(1), process);
    outer.hasPrinted = true;
    return true;
  }
  const options = outer.args.slice(0, -globals.operands.length);
  outer.spawn(["git", ...options, ...splitQuoted(definition), ...process.args]);
  return true;
}

/** Notes the alias that a `git config` defines, for the rest of the command. */
export function noteAlias(process: Process): void {
  const { operands } = process.options({ valued: "f file type" });
  const [key = "", definition] = operands[0] === "set" ? operands.slice(1) : operands;
  if (definition !== undefined) process.frame.analysis.gitSettings.set(key.toLowerCase(), definition);
}

function definitionOf(key: string, globals: Options, process: Process): string | undefined {
  const given = globals.values("c").findLast((setting) => setting.toLowerCase().startsWith(`${key}=`));
  if (given !== undefined) return given.slice(key.length + 1);
  const { disk, launch, frame: { analysis } } = process;
  const planned = analysis.gitSettings.get(key);
  if (planned !== undefined) return planned;
  // The user's own aliases also hold in a folder that is unknown or not made yet.
  const folder = disk.isFolderNow(launch.cwd) ? launch.cwd : "/";
  const entries = analysis.git.ask(folder, ["config", "-z", "--get-regexp", "^alias\\."]).split("\0");
  return entries.findLast((entry) => entry.startsWith(`${key}\n`))?.slice(key.length + 1);
}

/** Git runs it at the top of the working tree, with the arguments added to its end. */
function runShellAlias(script: string, process: Process): void {
  const { disk, launch, args } = process;
  const root = disk.isFolderNow(launch.cwd) ? findRepository(disk.destination(launch.cwd))?.root : undefined;
  const source = args.length > 0 ? `${script} "$@"` : script;
  process.spawn(["sh", "-c", source, script, ...args], { cwd: root ?? launch.cwd });
}
