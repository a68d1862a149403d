import fnv1a from "@sindresorhus/fnv1a";
import djb2a from "djb2a";

/**
 * A 64-bit name for a text: enough to tell apart the prompts, plans and folders of one user, and no proof against
 * forgery. Starting SHA-256 would cost every hook a millisecond. Its last digits are the most evenly spread.
 */
export function digest(text: string): string {
  return fnv1a(new TextEncoder().encode(text), { size: 64 }).toString(16).padStart(16, "0");
}

/** A 32-bit name, for what every hook must name and where two texts that share one do no harm. */
export function quickDigest(text: string): string {
  return djb2a(text).toString(16).padStart(8, "0");
}

/** Eight random hex digits. */
export function randomId(): string {
  return crypto.randomUUID().slice(0, 8);
}
