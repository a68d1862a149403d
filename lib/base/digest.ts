import fnv1a from "@sindresorhus/fnv1a";

/**
 * A 64-bit name for a text: enough to tell apart the prompts, plans and folders of one user, and no proof against
 * forgery. Stored files are named by it, so it must not change.
 */
export function digest(text: string): string {
  return fnv1a(new TextEncoder().encode(text), { size: 64 }).toString(16).padStart(16, "0");
}

/** Eight random hex digits. */
export function randomId(): string {
  return crypto.randomUUID().slice(0, 8);
}
