import { parse } from "@std/toml";
import { BelayError, messageOf } from "./errors.ts";
import { oneLine } from "./text.ts";

/** The table in a file's text. Throws a `Failure` that names the file and the line. */
export function readToml(path: string, text: string, Failure = BelayError): Record<string, unknown> {
  try {
    return parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    const line = lineOfTomlError(error);
    throw new Failure(`${path}${line ? `, line ${line}` : ""}: ${oneLine(messageOf(error).split("\n")[0] ?? "")}`);
  }
}

/** The npm parser gives the line as a field, and the JSR one only in its message. */
export function lineOfTomlError(error: unknown): number | undefined {
  return Number(error instanceof Error && "line" in error ? error.line : /line (\d+)/.exec(messageOf(error))?.[1]) ||
    undefined;
}
