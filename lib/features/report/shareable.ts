/** Makes a report safe to hand on. */
import { folderFrom } from "../../base/env.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { printable } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";

/** A copy of `value` whose texts have no secret, no control code, and no path that shows where the project lies. */
export function shareable<T>(value: T, session: Session): T {
  const root = session.root();
  const home = folderFrom(session.env, "HOME");
  const clean = (text: string) => {
    // Belay's stored sentences were written for a model, which must see no tag. Each renderer escapes for itself.
    let plain = maskSecrets(printable(text)).replaceAll("&lt;", "<");
    if (root !== "/") plain = plain.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
    return home && home !== "/" ? plain.replaceAll(`${home}/`, "~/") : plain;
  };
  return withTexts(value, clean) as T;
}

function withTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (typeof value !== "object" || value === null) return value;
  // A diff's lines were masked when it was made, and must otherwise stay as they are in the file.
  const parts = Object.entries(value).map((
    [key, part],
  ) => [key, withTexts(part, key === "lines" ? printable : change)]);
  return Object.fromEntries(parts);
}
