/**
 * Shell and Python scripts are restated as JavaScript, so that each rule is written once. A translation is only ever
 * parsed. It keeps what the rules ask about: branches, calls, what is printed, and how the script ends.
 */

/** A value that only running the script would tell. It is a global that nothing declares. */
export const UNKNOWN = "$unknown";

const MARK = /^\/\*(\d+)\*\//;

/** Starts a new line of the translation, which stands for this line of the original. */
export function markLine(line: number): string {
  return `\n/*${line}*/`;
}

/** The line of the original for each line of a translation. */
export function originalLines(translation: string): number[] {
  return translation.split("\n").map((line) => Number(MARK.exec(line)?.[1] ?? 1));
}

export function stringLiteral(text: string): string {
  return JSON.stringify(text);
}

/** An unknown value that is computed from these expressions, which therefore run. */
export function unknownFrom(parts: string[]): string {
  return parts.length ? `${UNKNOWN}(${parts.join(", ")})` : UNKNOWN;
}
