/** The agent's own calls of Belay. */
import { HOOK_NAMES } from "../harness/event.ts";
import type { Run } from "../shell/effects.ts";
import { commandOf, isKnown, type Options, parseOptions, shellLine } from "./options.ts";
import type { Scene } from "./scene.ts";

export interface BelayCall {
  /** `hook` also stands for a hook's own executable. */
  verb: string | undefined;
  options: Options;
  run: Run;
  command: string;
}

export function belayCalls(runs: Run[]): BelayCall[] {
  return runs.flatMap((run) => {
    const isHook = HOOK_NAMES.some((hook) => run.program === `belay-${hook}`);
    if (run.program !== "belay" && !isHook) return [];
    const options = parseOptions(run.args, "session= harness= run= label= h|help version dry-run");
    if (options.has("help", "version", "dry-run")) return [];
    return { verb: isHook ? "hook" : options.operands[0], options, run, command: commandOf(run) };
  });
}

/** The shell commands that a call has Belay run, each with the folder that it runs in. */
export function delegatedCommands(call: BelayCall, scene: Scene): { command: string; cwd: string }[] {
  const { verb, options: { operands, rest = [], values }, run } = call;
  const inFolder = (cwd: string, commands: (string | undefined)[]) =>
    commands.filter(isKnown).map((command) => ({ command, cwd }));
  const work = () => scene.session?.readableWork();
  switch (verb) {
    case "bg":
    case "evidence":
      // A single word is a whole command line.
      return inFolder(run.cwd ?? scene.cwd, rest.length > 1 ? [shellLine(rest)] : rest);
    case "check": {
      const checks = [...scene.session?.record.pins?.checks ?? [], ...work()?.addedChecks ?? []];
      const commands = [...checks.map(({ command }) => command), ...Object.values(scene.settings.checks)];
      return inFolder(work()?.cycle?.root ?? scene.root, commands);
    }
    case "goal": {
      const goal = work()?.goal;
      const rerun = operands[1] === "done" || operands[1] === "verify" ? goal?.criteria ?? [] : [];
      const commands = rerun.filter(({ removed }) => !removed).map(({ run }) => run);
      return inFolder(goal?.root ?? scene.root, [...values("run"), ...commands]);
    }
    default:
      return [];
  }
}
