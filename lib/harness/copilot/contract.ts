import { type EventFacts, type HookRules, type IgnoredShape, words } from "../parts/contract.ts";
import { MOST_HOLDS } from "./inference.ts";

const DENY = 'Print permissionDecision "deny" with a permissionDecisionReason.';
const BEFORE_TOOL = ["PreToolUse", "preToolUse"];
const WITHOUT_DECISION = ["permissionDecision", "hookSpecificOutput.permissionDecision"];

const ignoredShapes: IgnoredShape[] = [
  ...[{ field: "decision", value: "block" }, { field: "continue", value: false }].map((shape) => ({
    ...shape,
    events: BEFORE_TOOL,
    without: WITHOUT_DECISION,
    breaks: true,
    effect: "ignores it, so the tool runs",
    fix: DENY,
  })),
  {
    field: "hookSpecificOutput.additionalContext",
    events: words(`SessionStart sessionStart UserPromptSubmit userPromptSubmitted PostToolUse postToolUse
      PostToolUseFailure postToolUseFailure SubagentStart subagentStart`),
    without: ["additionalContext"],
    breaks: true,
    effect: "drops it on this event",
    fix: "Put additionalContext at the top level.",
  },
  {
    field: "additionalContext",
    events: ["PreCompact", "preCompact"],
    breaks: true,
    effect: "never gives context from this event to the model",
    fix: "Send it from the next PostToolUse or UserPromptSubmit.",
  },
  {
    field: "systemMessage",
    breaks: false,
    effect: "never shows it",
    fix: 'Print {"type": "progress", "message": "…"} on a line of its own.',
  },
];

/** Each event has two spellings, and the spelling picks the form of its payload. */
const SPELLINGS: [names: string, facts: EventFacts][] = [
  ["SessionStart sessionStart", { hook: "session-start", cannotBlock: true }],
  ["UserPromptSubmit userPromptSubmitted", { hook: "user-prompt-submit", hot: true }],
  ["PreToolUse preToolUse", { hook: "pre-tool-use", hot: true, subjects: "tools", failsClosed: true }],
  ["PostToolUse postToolUse", { hook: "post-tool-use", hot: true, subjects: "tools", cannotBlock: true }],
  ["PostToolUseFailure postToolUseFailure", { hot: true, subjects: "tools" }],
  ["PermissionRequest permissionRequest", { subjects: "tools" }],
  ["SubagentStart subagentStart", { hook: "subagent-start", cannotBlock: true }],
  ["SubagentStop subagentStop", { hook: "subagent-stop" }],
  ["Stop agentStop", { hook: "stop", maxBlocks: MOST_HOLDS, cannotBlock: true }],
  ["PreCompact preCompact", { hook: "pre-compact", subjects: ["manual", "auto"] }],
  ["SessionEnd sessionEnd", { hook: "session-end", cannotBlock: true }],
  ["Notification notification ErrorOccurred errorOccurred userPromptTransformed preMcpToolCall", {}],
];

export const contract: HookRules = {
  configs: ["hooks/*.json", "settings.json"],
  projectConfigs: ["hooks/*.json", "copilot/settings.json", "copilot/settings.local.json"],
  plugin: {
    manifest: ".github/plugin/plugin.json",
    defaultHooks: "hooks.json",
    alwaysLoadsDefault: false,
    rootVariables: ["COPILOT_PLUGIN_ROOT", "PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
    variables: ["COPILOT_PLUGIN_DATA", "CLAUDE_PLUGIN_DATA"],
  },

  acceptsComments: true,
  acceptsByteOrderMark: true,
  rejectsRepeatedKeys: false,
  reservedKeys: [],
  handlerTypes: ["command", "http", "prompt"],
  shorthand: { type: "command", keys: { command: ["bash", "command", "exec"], timeout: ["timeoutSec", "timeout"] } },
  strictEvents: [],
  events: Object.fromEntries(
    SPELLINGS.flatMap(([names, facts]) => words(names).map((name) => [name, { plainText: "ignored", ...facts }])),
  ),
  timeout: { unitMs: 1000, defaultMs: 30_000, whole: false },

  nameList: /^[\w|]+$/,
  lookAround: true,
  tools: {
    shell: ["Bash", "bash", "powershell"],
    edit: ["Write", "Edit", "create", "edit", "apply_patch"],
    others: words(`Read view Grep grep Glob glob Agent Task task AskUserQuestion ask_user WebFetch web_fetch WebSearch
      web_search skill sql read_bash stop_bash list_bash read_agent write_agent list_agents manage_schedule
      store_memory exit_plan_mode task_complete`),
    mcp: /^[\w-]+-[\w-]+$/,
    mcpPrefix: "",
  },

  projectVariables: ["COPILOT_PROJECT_DIR", "CLAUDE_PROJECT_DIR"],
  variables: ["COPILOT_CLI", "COPILOT_HOOK_DIR"],
  envIn: "handler",
  projectFolder: "$COPILOT_PROJECT_DIR",
  cwdKey: "cwd",
  quotesBareVariables: false,
  hasExecForm: true,

  refusal: { needsReason: false, stdout: "json" },
  namesEventInOutput: false,
  ignoredShapes,
};
