import type { Rule } from "../rule.ts";
import { editsPack } from "./edits/mod.ts";
import { filesPack } from "./files/mod.ts";
import { gitPack } from "./git/mod.ts";
import { oversightPack } from "./oversight/mod.ts";
import { schedulesPack } from "./schedules/mod.ts";
import { syntaxPack } from "./syntax/mod.ts";

/** Of two rules that block a call, the earlier one explains it. */
export const BUILT_IN_RULES: Rule[] = [
  ...filesPack,
  ...oversightPack,
  ...schedulesPack,
  ...gitPack,
  ...editsPack,
  ...syntaxPack,
];
