import { maskSecrets } from "../base/secrets.ts";
import { duration, oneLine } from "../base/text.ts";
import { type ProcessResult, runProcess } from "./process.ts";
import type { CommandResult } from "./receipts.ts";
import { scriptsOf } from "./scripts.ts";
import { storedCommand } from "./stored_command.ts";
import { WATCH_MODE_ADVICE, WatchModeDetector } from "./watch_mode.ts";

export interface NamedCommand {
  name: string;
  command: string;
}

export interface RunOptions {
  onOutput(text: string): void;
  /** For each command. */
  timeoutMs: number;
}

/** Test runners take this to mean that nobody is there to press a key, and run once. */
const NON_INTERACTIVE = { CI: "true" };

/** Runs one check, and tells how it went. `wasEnded` says that it did not end by itself. */
export async function runCommand(
  { name, command }: NamedCommand,
  cwd: string,
  { onOutput, timeoutMs }: RunOptions,
): Promise<{ result: CommandResult; wasEnded: boolean }> {
  onOutput(`▶ ${oneLine(name)}: ${oneLine(maskSecrets(command))}\n`);
  const watchMode = new WatchModeDetector([command, ...Object.values(scriptsOf(command, cwd))]);
  const outcome = await runProcess(command, {
    cwd,
    timeoutMs,
    variables: NON_INTERACTIVE,
    signal: watchMode.signal,
    onOutput(text) {
      watchMode.read(text);
      onOutput(text);
    },
  });
  watchMode.stop();

  const { exitCode, ms, tail, ended } = outcome;
  if (tail && !tail.endsWith("\n")) onOutput("\n");
  onOutput(`${exitCode ? "✗" : "✓"} ${oneLine(name)} ${verdictOn(outcome)} (${duration(ms)})\n`);
  if (ended && watchMode.isLikely) onOutput(`${WATCH_MODE_ADVICE}\n`);
  return { result: { name, command: storedCommand(command), exitCode, ms, tail }, wasEnded: ended !== undefined };
}

function verdictOn({ ended, exitCode }: ProcessResult): string {
  if (ended === "timeout") return "ran out of time";
  if (ended === "cancelled") return "was ended while it waited for files to change";
  return exitCode ? `failed with exit code ${exitCode}` : "passed";
}
