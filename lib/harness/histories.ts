import { history as claude } from "./claude/history.ts";
import { history as codex } from "./codex/history.ts";
import { history as gemini } from "./gemini/history.ts";
import type { History } from "./history.ts";
import type { HarnessName } from "./names.ts";

export const HISTORIES: Record<HarnessName, History> = { claude, codex, gemini };
