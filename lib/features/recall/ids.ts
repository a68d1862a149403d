import { BelayError } from "../../base/errors.ts";
import { listed, quoted } from "../../base/text.ts";

/** The id that `given` is, or is the start of. */
export function completeId(given: string, ids: string[]): string {
  if (ids.includes(given)) return given;
  const matches = [...new Set(ids)].filter((id) => given && id.startsWith(given));
  if (matches.length > 1) throw new BelayError(`Several ids start with ${quoted(given)}: ${listed(matches)}.`);
  if (!matches[0]) throw new BelayError(`Recall has no session or memory file with the id ${quoted(given)}.`);
  return matches[0];
}
