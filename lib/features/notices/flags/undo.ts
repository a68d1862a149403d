import { parseToml } from "../../../harness/config/toml.ts";
import { unsetToml } from "../../../harness/config/toml_edit.ts";
import { FLAG_TABLE } from "../../../harness/feature_flags.ts";
import { dig } from "../../../harness/payload.ts";
import type { Healed } from "./healed.ts";

/** The file's text without a healed flag, or `undefined` for no file. A value that the user has set since stays. */
export function withoutHealed({ file, flag, madeFile, madeTable }: Healed, text?: string): string | undefined {
  if (text === undefined || dig(parseToml(file, text), ...FLAG_TABLE, flag) !== true) return text;
  const rest = unsetToml(file, text, FLAG_TABLE, flag, !madeTable);
  return madeFile && !rest.trim() ? undefined : rest;
}
