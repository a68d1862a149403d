import { parse } from "@std/toml";
import { messageOf } from "../../base/errors.ts";
import { oneLine } from "../../base/text.ts";
import { ConfigError } from "./file.ts";

/** The table in a file; an absent one is empty. Throws an error that names the line. */
export function parseToml(path: string, text = ""): Record<string, unknown> {
  try {
    return parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    const line = error instanceof Error && "line" in error ? `, line ${error.line}` : "";
    throw new ConfigError(`${path}${line}: ${oneLine(messageOf(error).split("\n")[0] ?? "")}`);
  }
}
