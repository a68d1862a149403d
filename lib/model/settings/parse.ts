import * as v from "valibot";
import { BelayError } from "../../base/errors.ts";
import { oneLine } from "../../base/text.ts";
import { readToml } from "../../base/toml.ts";
import { SECTIONS, type SettingsFile } from "./sections.ts";

/** Throws an error that names the file, and the line or key. */
export function parseSettings(path: string, text: string): SettingsFile {
  const toml = readToml(path, text);
  const used = Object.entries(SECTIONS).filter(([key]) => key in toml);
  const schema = v.strictObject(Object.fromEntries(used.map(([key, section]) => [key, section.schema()])));
  const result = v.safeParse(schema, toml, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const why = issue.expected === "never" ? "no such setting" : issue.message;
  throw new BelayError(`${path}: ${oneLine(`${v.getDotPath(issue)}: ${why}`)}`);
}
