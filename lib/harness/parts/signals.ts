/** How to find, in a transcript, what it says about a running session. */

export interface NativeGoal {
  active: boolean;
  /** When it was set, where the record says. */
  since?: number;
}

/** `marker` is a text that every record of interest holds, so that no other line is parsed. */
export interface SignalReader<T> {
  marker: RegExp;
  read(record: unknown): T | undefined;
}

export interface Signals {
  usage: SignalReader<{ tokens: number; window?: number }>;
  /** Absent where the harness has no goals of its own. */
  goal?: SignalReader<NativeGoal>;
  /** For a harness whose results do not say how a shell command ended. */
  exitCode?(callId: string): SignalReader<number>;
}
