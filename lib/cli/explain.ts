import { UsageError } from "../base/errors.ts";
import { lines, oneLine } from "../base/text.ts";
import { shellCall } from "../features/guards/actions.ts";
import { examine } from "../features/guards/commands.ts";
import { verdictOf } from "../features/guards/judge.ts";
import { commandOf, shellLine } from "../features/guards/words.ts";
import type { Action } from "../features/guards/rule.ts";
import type { Finding } from "../runtime/finding.ts";
import type { Command } from "./command.ts";
import { callerOf, HARNESS_FLAG } from "./guard_caller.ts";

const COLOURS = { "allow": "green", "advisory": "yellow", "halt-and-report": "yellow", "block": "red" } as const;

export const command: Command = {
  summary: "Show what a shell command would do, and what the guards say to it",
  access: "reads",
  usage: '"<command>"',
  details: "The command is only read, never run. The exit status is 0 whatever the verdict.",
  args: [1, Infinity],
  flags: HARNESS_FLAG,
  async run(context) {
    const { args, cwd } = context;
    const line = args.length > 1 ? shellLine(args) : args[0] ?? "";
    if (!line.trim()) throw new UsageError('Name a command. Usage: belay explain "<command>"');
    const { actions, findings, failures, isOff } = await examine(shellCall(line, cwd), callerOf(context)());
    const verdict = verdictOf(findings);
    const effects = actions.flatMap(describeEffects);
    return {
      text: lines(
        "Effects:",
        ...(effects.length ? effects : ["none that can be known"]).map((effect) => `  ${oneLine(effect, 400)}`),
        `Verdict: ${context.paint(COLOURS[verdict], verdict)}${findings.length ? "" : " (no rule objects)"}`,
        ...findings.map(describeFinding),
        isOff && "Belay's guards are switched off here, so nothing would be stopped.",
        ...failures.map((failure) => `Warning: ${failure}`),
      ),
      json: { command: line, verdict, findings, effects: mergedEffects(actions), off: isOff, problems: failures },
    };
  },
};

function describeEffects({ runs, remoteRuns, writes, deletes, reads, scripts }: Action): string[] {
  return [
    ...runs.map((run) => `runs ${commandOf(run)} in ${run.cwd ?? "an unknown folder"}`),
    ...remoteRuns.map((run) => `runs ${commandOf(run)} in a container or on another machine`),
    ...scripts.map(({ program }) => `gives ${program} an inline script`),
    ...reads.map((path) => `reads ${path}`),
    ...writes.map(({ path }) => `writes ${path}`),
    ...deletes.map(({ path, moved, recursive }) =>
      moved ? `moves ${path}` : `deletes ${path}${recursive ? " and all below it" : ""}`
    ),
  ];
}

function describeFinding({ rule, severity, happened, why, evidence }: Finding): string {
  const question = "question" in evidence && `  For a reviewer: ${evidence.question}`;
  return lines(`  ${rule} (${severity}): ${happened}`, `  Why: ${why}`, question);
}

function mergedEffects(actions: Action[]): object {
  const kinds = ["runs", "scripts", "reads", "writes", "deletes"] as const;
  return Object.fromEntries(kinds.map((kind) => [kind, actions.flatMap((action): unknown[] => action[kind])]));
}
