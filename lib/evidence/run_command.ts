import { resolve } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import { removeIfPresent, statOf } from "../base/files.ts";
import { maskSecrets } from "../base/secrets.ts";
import { duration, lines, oneLine, quoted } from "../base/text.ts";
import { commandLine, type DeclaredCheck } from "../model/pins.ts";
import { OutputLog } from "./output_log.ts";
import { runProcess } from "./process.ts";
import type { CommandResult } from "./receipts.ts";
import { failuresOf, failureSummary, testCounts } from "./results/failures.ts";
import { testsInOutput, testsInReports } from "./results/read.ts";
import { watchReports } from "./results/report_files.ts";
import { runnerVariables } from "./results/variables.ts";
import { scriptsOf } from "./scripts.ts";
import { storedCommand } from "./stored_command.ts";
import { WATCH_MODE_ADVICE, WatchModeDetector } from "./watch_mode.ts";

export interface NamedCommand extends DeclaredCheck {
  name: string;
  /** Whether a change to this file voids its result. By default any change does. */
  dependsOn?(path: string): boolean;
}

export interface RunOptions {
  /** Receives a line on how each command went, and a short account of a failure. */
  onOutput?(text: string): void;
  /** `onOutput` also receives all that the command prints, as it comes. */
  streams?: boolean;
  /** For each command. */
  timeoutMs: number;
}

export interface CheckOptions extends RunOptions {
  /** The top of the tree, or of a copy of it. */
  root: string;
  env: Env;
  /** Set on top of this process's environment. */
  variables?: Record<string, string>;
  /** A new file for the whole output. */
  log?: string;
}

/** Test runners take this to mean that nobody is there to press a key, and run once. */
const NON_INTERACTIVE = { CI: "true" };

/** Runs one check, and reads its tests' results. It stores no receipt. */
export async function runCheck(check: NamedCommand, options: CheckOptions): Promise<CommandResult> {
  const { root, onOutput, streams, timeoutMs, log } = options;
  const { name, command } = check;
  const identity = { name, command: storedCommand(commandLine(check)) };
  const cwd = resolve(root, check.cwd ?? ".");
  if (!statOf(cwd)?.isDirectory) {
    const tail = `The check's folder ${quoted(check.cwd ?? root)} does not exist.\n`;
    const result = { ...identity, exitCode: 1, ms: 0, tail };
    onOutput?.(accountOf(result));
    return result;
  }

  if (streams) onOutput?.(`▶ ${oneLine(name)}: ${oneLine(maskSecrets(commandLine(check)))}\n`);
  const watchMode = new WatchModeDetector([command, ...Object.values(scriptsOf(command, cwd))]);
  const output = new OutputLog(log);
  const writtenReports = check.report ? watchReports(check.report, cwd) : undefined;
  const env = { get: (variable: string) => options.variables?.[variable] ?? options.env.get(variable) };
  const { variables, temporaryFiles } = runnerVariables(env);
  const outcome = await runProcess(command, {
    cwd,
    timeoutMs,
    variables: { ...NON_INTERACTIVE, ...options.variables, ...variables },
    mergesOutput: true,
    temporaryFiles,
    signal: watchMode.signal,
    onOutput(text) {
      watchMode.read(text);
      output.add(text);
      if (streams) onOutput?.(text);
    },
  }).finally(() => {
    watchMode.stop();
    output.close();
    for (const path of temporaryFiles) removeIfPresent(path);
  });

  const reported = writtenReports && testsInReports(writtenReports(), { root, cwd });
  const tests = reported?.tests ?? testsInOutput(output.whole ?? "", { root, cwd });
  const result = { ...identity, ...outcome, tests, log };
  if (streams && result.tail && !result.tail.endsWith("\n")) onOutput?.("\n");
  onOutput?.(accountOf(result, streams));
  if (reported?.problem) onOutput?.(`${reported.problem}\n`);
  if (result.ended && watchMode.isLikely) onOutput?.(`${WATCH_MODE_ADVICE}\n`);
  return result;
}

function accountOf(result: CommandResult, wasStreamed = false): string {
  const { name, exitCode, tests, ms } = result;
  const counts = tests ? testCounts(tests) : "exit code only";
  const heading = `${exitCode ? "✗" : "✓"} ${oneLine(name)} ${verdictOn(result)} (${counts}, ${duration(ms)})`;
  const needsSummary = wasStreamed ? Boolean(tests?.failed.length) : failuresOf(result).length > 0;
  return `${lines(heading, needsSummary && failureSummary(result))}\n`;
}

function verdictOn({ ended, exitCode, tests }: CommandResult): string {
  if (ended === "timeout") return "ran out of time";
  if (ended === "cancelled") return "was ended while it waited for files to change";
  if (exitCode) return `failed with exit code ${exitCode}`;
  return tests?.failed.length ? "ended with exit code 0, although tests failed" : "passed";
}
