/** What a transcript's latest records say about a running session. */
import { findLast, parseJsonLine } from "../base/lines.ts";
import { statOf } from "../base/files.ts";
import type { Event } from "./event.ts";
import { HARNESSES } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { NativeGoal, SignalReader } from "./parts/signals.ts";

export type { NativeGoal };

const RECENT_BYTES = 2 * 1024 * 1024;

function latest<T>(path: string, { marker, read }: SignalReader<T>, from: number): T | undefined {
  return findLast(path, (line) => marker.test(line) ? read(parseJsonLine(line)) : undefined, from);
}

function recent<T>(path: string, reader: SignalReader<T>): T | undefined {
  const size = statOf(path)?.size ?? 0;
  return latest(path, reader, Math.max(0, size - RECENT_BYTES));
}

/** How a shell call ended. `undefined` if the harness does not say, or the command is still running. */
export function exitCodeOf(
  harness: HarnessName,
  { call, result, transcript }: Event<"post-tool-use">,
): number | undefined {
  const { exitCode } = HARNESSES[harness].signals;
  return exitCode && transcript && call.id ? recent(transcript, exitCode(call.id)) : result.exitCode;
}

/** The share of the context window that is in use, or 0 where that is not known. */
export function contextFill(harness: HarnessName, { transcript, contextWindow }: Event<"stop">): number {
  if (!transcript) return 0;
  const usage = recent(transcript, HARNESSES[harness].signals.usage);
  const window = contextWindow ?? usage?.window;
  return usage && window ? usage.tokens / window : 0;
}

/** The last word on the harness's own goal after byte `from`. */
export function nativeGoalAfter(harness: HarnessName, transcript: string, from: number): NativeGoal | undefined {
  const reader = HARNESSES[harness].signals.goal;
  return reader && latest(transcript, reader, from);
}
