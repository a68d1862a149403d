import { readToml } from "../../base/toml.ts";
import { ConfigError } from "./file.ts";

/** The table in a harness's file; an absent one is empty. */
export function parseToml(path: string, text = ""): Record<string, unknown> {
  return readToml(path, text, ConfigError);
}
