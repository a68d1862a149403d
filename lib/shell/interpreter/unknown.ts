/**
 * Stands for text that only running the command would reveal. As a character it travels through variables, pipes and
 * nested scripts, so the known text around it is still understood. Unicode reserves it for such internal use.
 */
export const UNKNOWN = "\uffff";

/** Stands for an unknown number. Whatever it is, a file that is named by it lands in the same folder. */
export const SOME_NUMBER = "N";

/** Stands for some of a folder's entries. Git reads it as a pattern for any; the shell's globbing leaves it alone. */
export const SOME_NAMES = "?**";

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN);
}

export function ifKnown(text: string): string | undefined {
  return isKnown(text) ? text : undefined;
}

/** Text for people and rules to read, with an ellipsis for each unknown part. */
export function legible(text: string): string {
  return text.replaceAll(UNKNOWN, "…");
}
