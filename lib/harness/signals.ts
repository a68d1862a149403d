/** What a transcript's latest records say about a running session. */
import { findLast, parseJsonLine } from "../base/lines.ts";
import { statOf } from "../base/files.ts";
import { signals as claude } from "./claude/signals.ts";
import { signals as codex } from "./codex/signals.ts";
import type { Event } from "./event.ts";
import { signals as gemini } from "./gemini/signals.ts";
import type { HarnessName } from "./names.ts";

export interface NativeGoal {
  active: boolean;
  /** When it was set, where the record says. */
  since?: number;
}

/** `marker` is a text that every record of interest holds, so that no other line is parsed. */
interface Reader<T> {
  marker: RegExp;
  read(record: unknown): T | undefined;
}

export interface Signals {
  usage: Reader<{ tokens: number; window?: number }>;
  /** Absent where the harness has no goals of its own. */
  goal?: Reader<NativeGoal>;
}

const SIGNALS: Record<HarnessName, Signals> = { claude, codex, gemini };
const USAGE_BYTES = 2 * 1024 * 1024;

function latest<T>(path: string, { marker, read }: Reader<T>, from: number): T | undefined {
  return findLast(path, (line) => marker.test(line) ? read(parseJsonLine(line)) : undefined, from);
}

/** The share of the context window that is in use, or 0 where that is not known. */
export function contextFill(harness: HarnessName, { transcript, contextWindow }: Event<"stop">): number {
  if (!transcript) return 0;
  const usage = latest(transcript, SIGNALS[harness].usage, Math.max(0, (statOf(transcript)?.size ?? 0) - USAGE_BYTES));
  const window = contextWindow ?? usage?.window;
  return usage && window ? usage.tokens / window : 0;
}

/** The last word on the harness's own goal after byte `from`. */
export function nativeGoalAfter(harness: HarnessName, transcript: string, from: number): NativeGoal | undefined {
  const reader = SIGNALS[harness].goal;
  return reader && latest(transcript, reader, from);
}
