/** What a transcript's latest records say about a running session. */
import { findLast, parseJsonLine } from "../base/lines.ts";
import { statOf } from "../base/files.ts";
import type { Event } from "./event.ts";
import { HARNESSES } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { NativeGoal, SignalReader } from "./parts/signals.ts";

export type { NativeGoal };

const USAGE_BYTES = 2 * 1024 * 1024;

function latest<T>(path: string, { marker, read }: SignalReader<T>, from: number): T | undefined {
  return findLast(path, (line) => marker.test(line) ? read(parseJsonLine(line)) : undefined, from);
}

/** The share of the context window that is in use, or 0 where that is not known. */
export function contextFill(harness: HarnessName, { transcript, contextWindow }: Event<"stop">): number {
  if (!transcript) return 0;
  const size = statOf(transcript)?.size ?? 0;
  const usage = latest(transcript, HARNESSES[harness].signals.usage, Math.max(0, size - USAGE_BYTES));
  const window = contextWindow ?? usage?.window;
  return usage && window ? usage.tokens / window : 0;
}

/** The last word on the harness's own goal after byte `from`. */
export function nativeGoalAfter(harness: HarnessName, transcript: string, from: number): NativeGoal | undefined {
  const reader = HARNESSES[harness].signals.goal;
  return reader && latest(transcript, reader, from);
}
