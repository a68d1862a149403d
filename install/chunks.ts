/** What is loaded together. Whatever is not named here stays in the small chunks that its lazy imports make. */
export const CHUNKS: Record<string, string[]> = {
  frequent: [
    "hooks/mod.ts",
    "hooks/pre_tool_use.ts",
    "hooks/post_tool_use.ts",
    "hooks/user_prompt_submit.ts",
    "hooks/stop.ts",
    "lib/harness/lifecycle.ts",
    "lib/base/lines.ts",
    "lib/shell/call.ts",
  ],
  claude: ["lib/harness/claude/adapter.ts"],
  codex: ["lib/harness/codex/adapter.ts"],
  gemini: ["lib/harness/gemini/adapter.ts"],
  guards: ["lib/guards/hook.ts"],
  settings: ["lib/model/settings/parse.ts"],
  shell: ["lib/shell/analyse.ts"],
};
