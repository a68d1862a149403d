import { claudeApi } from "./claude/api.ts";
import { launchClaude } from "./claude/launch.ts";
import { claudeTools } from "./claude/tools.ts";
import { codexApi } from "./codex/api.ts";
import { launchCodex } from "./codex/launch.ts";
import { codeModeTools, directTools } from "./codex/tools.ts";
import type { Column } from "./columns.ts";
import { copilotApi } from "./copilot/api.ts";
import { launchCopilot } from "./copilot/launch.ts";
import { copilotTools } from "./copilot/tools.ts";
import type { Driver } from "./driver.ts";
import { geminiApi } from "./gemini/api.ts";
import { launchGemini } from "./gemini/launch.ts";
import { geminiTools } from "./gemini/tools.ts";

export const DRIVERS: Record<Column, Driver> = {
  "claude": { api: claudeApi, tools: claudeTools, launch: launchClaude },
  // The one bundled model that calls tools directly. Codex's default model works in code mode.
  "codex": { api: codexApi, tools: directTools, launch: (launch) => launchCodex(launch, "gpt-5.5") },
  "codex-code": { api: codexApi, tools: codeModeTools, launch: launchCodex },
  "gemini": { api: geminiApi, tools: geminiTools, launch: launchGemini },
  "copilot": { api: copilotApi, tools: copilotTools, launch: launchCopilot },
};
