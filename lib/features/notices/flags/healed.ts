import * as z from "zod/mini";
import type { Env } from "../../../base/env.ts";
import { Document, type Format } from "../../../state/document.ts";
import { homeStore } from "../../../state/store.ts";

const healedSchema = () =>
  z.object({
    file: z.string(),
    flag: z.string(),
    madeFile: z._default(z.boolean(), false),
    madeTable: z._default(z.boolean(), false),
  });

/** A flag that Belay turned on, and what it had to make for that. */
export type Healed = z.infer<ReturnType<typeof healedSchema>>;

const HEALED: Format<{ healed: Healed[] }> = {
  version: 1,
  schema: () => z.object({ healed: z._default(z.array(healedSchema()), []) }),
};

export function healedDocument(env: Env): Document<{ healed: Healed[] }> {
  return new Document(homeStore(env), "flags.json", HEALED);
}
