/** The agent's calls of Belay's CLI and hooks, with the options that the guards judge. */
import { HOOK_NAMES } from "../../harness/event.ts";
import { commandLine } from "../../model/pins.ts";
import { parsePlan } from "../../model/plan.ts";
import type { TextEvidence } from "../../runtime/finding.ts";
import { readPlan } from "../../session/plans.ts";
import type { Run } from "../../shell/effects.ts";
import { type Argument, gitOptions, type Options } from "../../shell/options.ts";
import { commandOf, isKnown, shellLine } from "./words.ts";
import type { GuardContext } from "./context.ts";

export interface OwnCall {
  /** `hook` also stands for a hook's own executable. */
  verb: string | undefined;
  options: Options<Argument>;
  run: Run;
  command: string;
}

export function ownCalls(runs: Run[]): OwnCall[] {
  return runs.flatMap((run) => {
    const isHook = HOOK_NAMES.some((hook) => run.program === `belay-${hook}`);
    if (run.program !== "belay" && !isHook) return [];
    const options = gitOptions(run.args, {
      switches: "next h|help version dry-run",
      valued: "session harness run label qualified kind plan",
    });
    if (options.has("help version dry-run")) return [];
    return { verb: isHook ? "hook" : options.beforeDashes[0], options, run, command: commandOf(run) };
  });
}

export interface Delegated {
  command: string;
  cwd: string;
  /** Present if the command was only read out of a script. */
  quotation?: TextEvidence;
}

/** The shell commands that a call has Belay run. */
export function delegatedCommands({ verb, options, run }: OwnCall, context: GuardContext): Delegated[] {
  const { beforeDashes: [, subcommand, ...names], afterDashes: rest = [] } = options;
  // A single word is a whole command line.
  const given = inFolder(run.cwd ?? context.cwd, rest.length > 1 ? [shellLine(rest)] : rest);
  const work = context.session?.readableWork();
  switch (verb) {
    case "bg":
      return given;
    case "evidence":
      if (subcommand !== "record") return [];
      return rest.length && !names.length ? given : [...given, ...checksOf(context, names)];
    case "check":
      return checksOf(context);
    // The last gate runs what has not passed yet. A named move can reach it from any phase.
    case "plan":
    case "next":
      if (verb === "plan" && !options.has("next")) return [];
      return [...work?.cycle?.phase === "check" ? checksOf(context) : [], ...acceptanceOf(context, run)];
    case "done":
      return work?.cycle ? [...checksOf(context), ...acceptanceOf(context, run)] : goalCommands(context);
    case "orchestrate":
      if (!work?.cycle || !/^(?:d|done|b|build)$/i.test(subcommand ?? "")) return [];
      return [.../^d/i.test(subcommand ?? "") ? checksOf(context) : [], ...acceptanceOf(context, run)];
    case "goal": {
      const root = work?.goal?.root ?? context.root;
      if (subcommand !== "done" && subcommand !== "check") return inFolder(root, options.uses("run"));
      return goalCommands(context);
    }
    default:
      return [];
  }
}

/** The commands in the Acceptance of the plan that the call passes on stdin, or else of the stored one. */
function acceptanceOf({ session }: GuardContext, { input, args }: Run): Delegated[] {
  const cycle = session?.readableWork()?.cycle;
  if (!session || !cycle) return [];
  const given = args.includes("plan") ? input : undefined;
  return inFolder(cycle.root, parsePlan(given || readPlan(session, cycle.id)).commands);
}

/** What completing the goal runs. */
function goalCommands(context: GuardContext): Delegated[] {
  const goal = context.session?.readableWork()?.goal;
  const criteria = goal?.criteria.filter(({ removed }) => !removed) ?? [];
  return [...checksOf(context), ...inFolder(goal?.root ?? context.root, criteria.map(({ run }) => run))];
}

/** The commands of the named checks, or of all. */
function checksOf({ session, settings, root }: GuardContext, names: Argument[] = []): Delegated[] {
  const work = session?.readableWork();
  const declared = Object.entries(settings.checks).map(([name, check]) => ({ name, ...check }));
  const checks = [...session?.record.pins?.checks ?? [], ...work?.addedChecks ?? [], ...declared]
    .filter(({ name }) => !names.length || names.includes(name));
  return inFolder(work?.cycle?.root ?? root, checks.map(commandLine));
}

function inFolder(cwd: string, commands: Argument[]): Delegated[] {
  return commands.filter(isKnown).map((command) => ({ command, cwd }));
}
