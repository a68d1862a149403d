import { HARNESS_TITLES, type HarnessName } from "../../lib/harness/names.ts";

export const COLUMN_NAMES = ["claude", "codex", "codex-code", "gemini", "copilot"] as const;

/** One way to run a harness. Codex has two: direct tool calls, and code mode, where a script calls the tools. */
export type Column = typeof COLUMN_NAMES[number];

export const harnessOf = (column: Column): HarnessName => column === "codex-code" ? "codex" : column;

export const titleOf = (column: Column): string => column === "codex-code" ? "Codex code mode" : HARNESS_TITLES[column];
