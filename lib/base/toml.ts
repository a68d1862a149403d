/** The one reader of TOML. `@std/toml` only writes it, as its parser rejects valid files and accepts repeated keys. */
import { parse, TomlError } from "smol-toml";
import { BelayError, messageOf } from "./errors.ts";
import { oneLine } from "./text.ts";

/** The table in `text`, which may begin with a byte-order mark. Throws the parser's own error. */
export function tomlTable(text: string): Record<string, unknown> {
  return parse(text.replace(/^\ufeff/, ""));
}

/** The table in a file's text. Throws a `Failure` that names the file and the line. */
export function readToml(path: string, text: string, Failure = BelayError): Record<string, unknown> {
  try {
    return tomlTable(text);
  } catch (error) {
    const line = lineOfTomlError(error);
    // The rest of the parser's message quotes the file, which may hold secrets.
    const [reason = ""] = messageOf(error).split("\n");
    throw new Failure(`${path}${line ? `, line ${line}` : ""}: ${oneLine(reason)}`);
  }
}

export function lineOfTomlError(error: unknown): number | undefined {
  return error instanceof TomlError ? error.line : undefined;
}
