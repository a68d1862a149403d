import type { Env } from "../../base/env.ts";

/** One harness's folders. Entries are relative to its own folder, and `*` stands for any name or its start. */
export interface Places {
  /** The name of that folder in the home folder, and in a project unless `projectFolder` gives another. */
  folder: string;
  projectFolder?: string;
  /** The user's own one, which a variable can move. */
  userFolder(env: Env): string;
  memory: string[];
  /** Its agent writes memory unasked, as a feature that its users expect. */
  keepsOwnMemory: boolean;
  plans: string[];
  userHooks: string[];
  projectHooks: string[];
  /** Which of its folders holds `worktrees`, and how many names lead from there to the top of one. */
  worktrees?: { under: "user" | "project"; depth: number };
  /** Where the settings in one of its folders move its memory or plans to, as they spell it. */
  moved?(kind: "memory" | "plans", folder: string): string[];
}
