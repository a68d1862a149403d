/** The agent's calls of Belay's CLI and hooks, with the options that the guards judge. */
import { HOOK_NAMES } from "../harness/event.ts";
import type { Run } from "../shell/effects.ts";
import { commandOf, isKnown, type Options, parseOptions, shellLine, type Word } from "./options.ts";
import type { Scene } from "./scene.ts";

export interface OwnCall {
  /** `hook` also stands for a hook's own executable. */
  verb: string | undefined;
  options: Options;
  run: Run;
  command: string;
}

export function ownCalls(runs: Run[]): OwnCall[] {
  return runs.flatMap((run) => {
    const isHook = HOOK_NAMES.some((hook) => run.program === `belay-${hook}`);
    if (run.program !== "belay" && !isHook) return [];
    const options = parseOptions(run.args, "session= harness= run= label= h|help version dry-run");
    if (options.has("help", "version", "dry-run")) return [];
    return { verb: isHook ? "hook" : options.operands[0], options, run, command: commandOf(run) };
  });
}

export interface Delegated {
  command: string;
  cwd: string;
}

/** The shell commands that a call has Belay run. */
export function delegatedCommands({ verb, options, run }: OwnCall, scene: Scene): Delegated[] {
  const { operands: [, subcommand], rest = [] } = options;
  // A single word is a whole command line.
  const given = inFolder(run.cwd ?? scene.cwd, rest.length > 1 ? [shellLine(rest)] : rest);
  const work = scene.session?.readableWork();
  switch (verb) {
    case "bg":
      return given;
    case "evidence":
      return subcommand !== "record" ? [] : rest.length ? given : checksOf(scene);
    case "check":
      return checksOf(scene);
    case "next":
    case "orchestrate":
      // Leaving the check phase runs what has not passed yet.
      return work?.cycle?.phase === "check" && (verb === "next" || /^d/i.test(subcommand ?? "")) ? checksOf(scene) : [];
    case "goal": {
      const root = work?.goal?.root ?? scene.root;
      if (subcommand !== "done" && subcommand !== "check") return inFolder(root, options.values("run"));
      const criteria = work?.goal?.criteria.filter(({ removed }) => !removed) ?? [];
      return [...checksOf(scene), ...inFolder(root, criteria.map(({ run }) => run))];
    }
    default:
      return [];
  }
}

function checksOf({ session, settings, root }: Scene): Delegated[] {
  const work = session?.readableWork();
  const pinned = [...session?.record.pins?.checks ?? [], ...work?.addedChecks ?? []].map(({ command }) => command);
  return inFolder(work?.cycle?.root ?? root, [...pinned, ...Object.values(settings.checks)]);
}

function inFolder(cwd: string, commands: Word[]): Delegated[] {
  return commands.filter(isKnown).map((command) => ({ command, cwd }));
}
