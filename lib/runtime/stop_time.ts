import { type LATE, within } from "../base/deadline.ts";

/** Since the process started. It leaves Stop's handler the time to count a hold before its own deadline. */
const READING_ENDS_MS = 2600;

/** The result of reading the source, or `LATE` while Stop can still hold the agent for that reason. */
export function inTimeForStop<T>(reading: Promise<T>): Promise<T | typeof LATE> {
  return within(Math.max(0, READING_ENDS_MS - performance.now()), reading);
}
