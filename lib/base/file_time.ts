/** Compares the times of files with moments that Belay noted. The two come from different clocks. */
import { lstatOf } from "./files.ts";
import { ancestors } from "./folders.ts";

/** The kernel stamps a file with the time of its last tick, and ticks can be 10 ms apart. */
const CLOCK_LAG_MS = 20;

/** Whether a write that gave a file this time may have come at or after `moment`. */
export function isStampedSince(fileTime: number, moment: number): boolean {
  return fileTime >= moment - CLOCK_LAG_MS;
}

/** A file that is gone went no later than its folder last changed. */
export function changedAt(path: string): number {
  for (const entry of ancestors(path)) {
    const time = lstatOf(entry)?.mtime;
    if (time) return time.getTime();
  }
  return 0;
}
