import { type HookRules, type IgnoredShape, words } from "../parts/contract.ts";

const FAILS = "fails the hook and discards its whole output";
const DENY = 'Print hookSpecificOutput with permissionDecision "deny" and a permissionDecisionReason.';
const SAY_NOTHING = "Print nothing to let a call through.";
const TRIGGERS = ["manual", "auto"];
const AT_EXIT = { defaultTimeoutMs: 1000, maxTimeoutMs: 3000 };

const beforeTool = { events: ["PreToolUse"], breaks: true, effect: `${FAILS}, so the tool runs` };

const ignoredShapes: IgnoredShape[] = [
  { ...beforeTool, field: "hookSpecificOutput.permissionDecision", value: "ask", fix: DENY },
  { ...beforeTool, field: "continue", value: false, fix: `Leave it out. ${DENY}` },
  { ...beforeTool, field: "decision", value: "deny", fix: DENY },
  { ...beforeTool, field: "suppressOutput", value: true, fix: "Leave it out." },
  { ...beforeTool, field: "decision", value: "approve", breaks: false, fix: SAY_NOTHING },
  {
    ...beforeTool,
    field: "hookSpecificOutput.permissionDecision",
    value: "allow",
    without: ["hookSpecificOutput.updatedInput"],
    breaks: false,
    fix: SAY_NOTHING,
  },
  {
    ...beforeTool,
    field: "hookSpecificOutput.updatedInput",
    without: ["hookSpecificOutput.permissionDecision"],
    fix: 'Send permissionDecision "allow" beside it.',
  },
  {
    field: "decision",
    events: ["SessionStart", "PermissionRequest", "PreCompact", "PostCompact"],
    breaks: true,
    effect: FAILS,
    fix: "Refuse at UserPromptSubmit or PreToolUse instead.",
  },
  {
    field: "hookSpecificOutput.additionalContext",
    events: ["Stop", "SubagentStop", "PermissionRequest", "PreCompact", "PostCompact"],
    breaks: true,
    effect: FAILS,
    fix: "Use systemMessage for the user, or send the context from SessionStart or UserPromptSubmit.",
  },
  {
    field: "*",
    except: words("continue stopReason suppressOutput systemMessage decision reason hookSpecificOutput"),
    breaks: true,
    effect: `${FAILS} over one unknown field`,
    fix: "Leave it out. Context and permission decisions belong in hookSpecificOutput.",
  },
  {
    field: "hookSpecificOutput.*",
    except: words(`hookEventName additionalContext permissionDecision permissionDecisionReason updatedInput decision
      updatedMCPToolOutput`),
    breaks: true,
    effect: `${FAILS} over one unknown field`,
    fix: "Leave it out. Text for the model belongs in additionalContext.",
  },
];

export const contract: HookRules = {
  configs: ["hooks.json", "config.toml"],
  plugin: {
    manifest: ".codex-plugin/plugin.json",
    defaultHooks: "hooks/hooks.json",
    alwaysLoadsDefault: false,
    rootVariables: ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
    variables: ["PLUGIN_DATA", "CLAUDE_PLUGIN_DATA"],
  },

  acceptsComments: false,
  acceptsByteOrderMark: false,
  rejectsRepeatedKeys: true,
  topLevelKeys: ["hooks", "description"],
  reservedKeys: ["state"],
  handlerTypes: ["command", "prompt", "agent", "mcp_tool"],
  optionTypes: { async: "boolean", statusMessage: "string" },
  strictEvents: "all",
  groupsMayBeBare: true,
  events: {
    SessionStart: {
      hook: "session-start",
      subjects: ["startup", "resume", "clear", "compact", "fork"],
      cannotBlock: true,
    },
    UserPromptSubmit: { hook: "user-prompt-submit", hot: true },
    PreToolUse: { hook: "pre-tool-use", hot: true, subjects: "tools", plainText: "ignored" },
    PostToolUse: { hook: "post-tool-use", hot: true, subjects: "tools", plainText: "ignored" },
    PermissionRequest: { subjects: "tools" },
    SubagentStart: { hook: "subagent-start" },
    SubagentStop: { hook: "subagent-stop" },
    Stop: { hook: "stop", plainText: "fails" },
    PreCompact: { hook: "pre-compact", subjects: TRIGGERS, cannotBlock: true, plainText: "ignored" },
    PostCompact: { hook: "post-compact", subjects: TRIGGERS, cannotBlock: true },
    SessionEnd: { hook: "session-end", ...AT_EXIT },
    Interrupt: AT_EXIT,
    PreModelRequest: { hot: true },
    PostModelRequest: { hot: true },
  },
  timeout: { unitMs: 1000, defaultMs: 600_000, whole: true },

  nameList: /^[\w|]+$/,
  lookAround: false,
  tools: {
    shell: ["Bash"],
    edit: ["apply_patch", "Write", "Edit"],
    others: words(`spawn_agent Agent collaborationspawn_agent collaborationwait_agent create_goal get_goal update_goal
      request_user_input request_user_input_async view_image update_plan memoriesadd_ad_hoc_note`),
    mcp: /^mcp__.+__.+$/,
    mcpPrefix: "mcp__",
  },

  projectVariables: [],
  variables: [],
  projectFolder: "$(git rev-parse --show-toplevel)",
  cwdDrift: "runs hooks in the folder where it was started, which may be a subfolder",
  quotesBareVariables: false,
  hasExecForm: false,

  refusal: { needsReason: true, stdout: "nothing" },
  namesEventInOutput: true,
  ignoredShapes,
};
