import { checkpoints } from "./checkpoints.ts";
import { codex } from "./codex.ts";
import { features } from "./features.ts";
import { files } from "./files.ts";
import { guards, rules } from "./guards.ts";
import { minVersion } from "./min_version.ts";
import { recall } from "./recall.ts";
import { roles, subagents } from "./subagents.ts";
import { checks, goals, workflow } from "./workflow.ts";

export const SECTIONS = {
  min_version: minVersion,
  checks,
  files,
  workflow,
  goals,
  features,
  guards,
  rules,
  subagents,
  roles,
  checkpoints,
  recall,
  codex,
};

type Sections = typeof SECTIONS;

/** What one `belay.toml` says. */
export type SettingsFile = { [Key in keyof Sections]?: ReturnType<Sections[Key]["read"]>["kept"] };

export type ResolvedSections = { [Key in keyof Sections]: ReturnType<Sections[Key]["resolve"]> };
