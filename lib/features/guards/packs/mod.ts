import type { Rule } from "../rule.ts";
import { dataPack } from "./data/mod.ts";
import { editsPack } from "./edits/mod.ts";
import { filesPack } from "./files/mod.ts";
import { gitPack } from "./git/mod.ts";
import { infrastructurePack } from "./infrastructure/mod.ts";
import { oversightPack } from "./oversight/mod.ts";
import { schedulesPack } from "./schedules/mod.ts";
import { secretsPack } from "./secrets/mod.ts";
import { syntaxPack } from "./syntax/mod.ts";

/** By the name that the settings know them by. Of two rules that block a call, the earlier one explains it. */
export const PACKS: Record<string, Rule[]> = {
  files: filesPack,
  oversight: oversightPack,
  schedules: schedulesPack,
  git: gitPack,
  data: dataPack,
  infrastructure: infrastructurePack,
  secrets: secretsPack,
  edits: editsPack,
  syntax: syntaxPack,
};

export const BUILT_IN_RULES: Rule[] = Object.values(PACKS).flat();
