import type { Tiers } from "./bundle.ts";

/** What is loaded together. Whatever is not named here stays in the small chunks that its lazy imports make. */
export const CHUNKS: Tiers = [
  { runtime: ["hooks/mod.ts", "lib/harness/lifecycle.ts", "lib/base/lines.ts"] },
  {
    claude: ["lib/harness/claude/adapter.ts"],
    codex: ["lib/harness/codex/adapter.ts"],
    gemini: ["lib/harness/gemini/adapter.ts"],
  },
  {
    pre: ["hooks/pre_tool_use.ts", "lib/shell/call.ts"],
    post: ["hooks/post_tool_use.ts"],
    prompt: ["hooks/user_prompt_submit.ts"],
    stop: ["hooks/stop.ts"],
  },
  {
    merge: ["lib/runtime/merge.ts"],
    settings: ["lib/model/settings/resolve.ts"],
    guards: ["lib/guards/hook.ts"],
    patch: ["lib/shell/patch.ts"],
    shell: ["lib/shell/analyse.ts"],
    start: ["hooks/session_start.ts", "lib/checks/resolve.ts", "lib/continuity/announce.ts", "lib/recall/recent.ts"],
    hold: ["lib/workflow/stop.ts", "lib/runtime/decide_hold.ts"],
    checkpoint: ["lib/continuity/take.ts"],
  },
];
