import type { Rule } from "../../rule.ts";
import { databaseWipe } from "./database_wipe.ts";
import { schemaReset } from "./schema_reset.ts";

/** Dropping, truncating or emptying a database. */
export const dataPack: Rule[] = [
  databaseWipe,
  schemaReset,
];
