import { resolve } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import { statOf } from "../base/files.ts";
import { maskSecrets } from "../base/secrets.ts";
import { duration, lines, oneLine, quoted } from "../base/text.ts";
import { commandLine, type DeclaredCheck } from "../model/pins.ts";
import { OutputLog } from "./output_log.ts";
import { runProcess } from "./process.ts";
import type { CommandResult } from "./receipts.ts";
import { failuresOf, failureSummary, testCounts } from "./results/failures.ts";
import { scriptsOf } from "./scripts.ts";
import { storedCommand } from "./stored_command.ts";
import { WATCH_MODE_ADVICE, WatchModeDetector } from "./watch_mode.ts";

export interface NamedCommand extends DeclaredCheck {
  name: string;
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
  const outcome = await runProcess(command, {
    cwd,
    timeoutMs,
    variables: { ...NON_INTERACTIVE, ...options.variables },
    signal: watchMode.signal,
    onOutput(text) {
      watchMode.read(text);
      output.add(text);
      if (streams) onOutput?.(text);
    },
  }).finally(() => {
    watchMode.stop();
    output.close();
  });

  const result = { ...identity, ...outcome, log };
  if (streams && result.tail && !result.tail.endsWith("\n")) onOutput?.("\n");
  onOutput?.(accountOf(result, streams));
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
