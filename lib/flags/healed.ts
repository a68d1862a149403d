import type { Env } from "../base/env.ts";
import { Document, type Format } from "../state/document.ts";
import { flag, list, object, text } from "../state/schema.ts";
import { homeStore } from "../state/store.ts";

/** A flag that Belay turned on, and what it had to make for that. */
export interface Healed {
  file: string;
  flag: string;
  madeFile: boolean;
  madeTable: boolean;
}

const HEALED: Format<{ healed: Healed[] }> = {
  version: 1,
  schema: () => object({ healed: list(object({ file: text, flag: text, madeFile: flag, madeTable: flag })) }),
};

export function healedDocument(env: Env): Document<{ healed: Healed[] }> {
  return new Document(homeStore(env), "flags.json", HEALED);
}
