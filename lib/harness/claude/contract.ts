import { type HookRules, type IgnoredShape, namedEvents, words } from "../parts/contract.ts";

const DENY = 'Print hookSpecificOutput with permissionDecision "deny" and a permissionDecisionReason.';
const TRIGGERS = ["manual", "auto"];

const ignoredShapes: IgnoredShape[] = [
  {
    field: "decision",
    value: "deny",
    breaks: true,
    effect: "voids the whole answer and goes ahead",
    fix: 'Use decision "block" with a reason.',
  },
  ...["permissionDecision", "additionalContext", "updatedInput"].map((field) => ({
    field,
    without: [`hookSpecificOutput.${field}`],
    breaks: true,
    effect: "ignores it at the top level",
    fix: "Move it into hookSpecificOutput, beside hookEventName.",
  })),
  ...[{ field: "block", value: true }, { field: "result", value: "block" }].map((verdict) => ({
    ...verdict,
    without: ["decision", "hookSpecificOutput.permissionDecision"],
    breaks: true,
    effect: "knows no such field, and goes ahead",
    fix: 'Use decision "block" with a reason.',
  })),
  {
    field: "continue",
    value: false,
    events: ["PreToolUse"],
    without: ["decision", "hookSpecificOutput.permissionDecision"],
    breaks: true,
    effect: "still runs the tool, and only then ends the turn",
    fix: DENY,
  },
  {
    field: "decision",
    value: "block",
    events: ["SessionStart", "SubagentStart", "PostCompact", "SessionEnd"],
    breaks: true,
    effect: "lets no hook block this event",
    fix: "Refuse at UserPromptSubmit or PreToolUse instead.",
  },
  {
    field: "hookSpecificOutput.additionalContext",
    events: ["PreCompact", "PostCompact", "SessionEnd"],
    breaks: true,
    effect: "rejects context for this event",
    fix: 'Send it from a SessionStart hook, whose matcher "compact" fires after a compaction.',
  },
  {
    field: "hookSpecificOutput.*",
    except: words(`hookEventName additionalContext permissionDecision permissionDecisionReason updatedInput
      updatedToolOutput updatedMCPToolOutput sessionTitle initialUserMessage watchPaths reloadSkills
      suppressOriginalPrompt`),
    events: ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"],
    breaks: false,
    effect: "drops fields that it does not know, so nobody reads it",
    fix: "Put text for the model in additionalContext, and text for the user in a top-level systemMessage.",
  },
];

export const contract: HookRules = {
  configs: ["settings.json", "settings.local.json"],
  plugin: {
    manifest: ".claude-plugin/plugin.json",
    defaultHooks: "hooks/hooks.json",
    alwaysLoadsDefault: true,
    manifestIsOptional: true,
    rootVariables: ["CLAUDE_PLUGIN_ROOT"],
    variables: ["CLAUDE_PLUGIN_DATA"],
  },

  acceptsComments: false,
  acceptsByteOrderMark: true,
  rejectsRepeatedKeys: false,
  settingTypes: {
    permissions: "object",
    env: "object",
    statusLine: "object",
    model: "string",
    apiKeyHelper: "string",
    outputStyle: "string",
    cleanupPeriodDays: "number",
    disableAllHooks: "boolean",
    includeCoAuthoredBy: "boolean",
    enableAllProjectMcpServers: "boolean",
    enabledMcpjsonServers: "array",
  },
  reservedKeys: [],
  handlerTypes: ["command", "http", "prompt", "agent", "mcp_tool"],
  optionTypes: { async: "boolean", statusMessage: "string", args: "array" },
  strictEvents: ["PreToolUse", "PermissionRequest"],
  events: {
    SessionStart: {
      hook: "session-start",
      subjects: ["startup", "resume", "clear", "compact", "fork"],
      cannotBlock: true,
    },
    UserPromptSubmit: { hook: "user-prompt-submit", hot: true, defaultTimeoutMs: 30_000 },
    PreToolUse: { hook: "pre-tool-use", hot: true, subjects: "tools", plainText: "ignored" },
    PostToolUse: { hook: "post-tool-use", hot: true, subjects: "tools", plainText: "ignored" },
    PostToolUseFailure: { hot: true, subjects: "tools" },
    PostToolBatch: { hot: true },
    PermissionRequest: { subjects: "tools" },
    SubagentStart: { hook: "subagent-start", cannotBlock: true, plainText: "ignored" },
    SubagentStop: { hook: "subagent-stop" },
    Stop: { hook: "stop", deadWith: "if" },
    PreCompact: { hook: "pre-compact", subjects: TRIGGERS },
    PostCompact: { hook: "post-compact", subjects: TRIGGERS, cannotBlock: true },
    SessionEnd: { hook: "session-end", defaultTimeoutMs: 1500, cannotBlock: true },
    ...namedEvents(`UserPromptExpansion Interrupt StopFailure TaskCreated TaskCompleted CwdChanged WorktreeCreate
      WorktreeRemove Notification Setup PermissionDenied PreModelSwitch PostModelSwitch TeammateIdle Elicitation
      ElicitationResult ConfigChange InstructionsLoaded FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand`),
  },
  timeout: { unitMs: 1000, defaultMs: 600_000, whole: false },

  nameList: /^[\w|, -]+$/,
  lookAround: true,
  tools: {
    shell: ["Bash"],
    edit: ["Write", "Edit", "MultiEdit", "NotebookEdit"],
    others: words(
      `Read Glob Grep LSP Agent Task WebFetch WebSearch Skill AskUserQuestion TodoWrite TaskCreate TaskUpdate
      TaskGet TaskList TaskOutput TaskStop BashOutput KillShell PowerShell Monitor Workflow ToolSearch SendMessage
      SubagentHandback EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree CronCreate CronList CronDelete
      ScheduleWakeup RemoteTrigger ProposeGoal Artifact ListAgents TeamCreate TeamDelete ListMcpResourcesTool ReadMcpResourceTool`,
    ),
    mcp: /^mcp__.+__.+$/,
    mcpPrefix: "mcp__",
  },

  projectVariables: ["CLAUDE_PROJECT_DIR"],
  variables: words(`CLAUDECODE CLAUDE_CODE_SESSION_ID CLAUDE_PID CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SESSION_ATTENDED
    CLAUDE_CODE_CHILD_SESSION CLAUDE_ENV_FILE`),
  envIn: "config",
  projectFolder: "$CLAUDE_PROJECT_DIR",
  cwdDrift: "runs hooks in the session's current folder, which follows every cd",
  quotesBareVariables: false,
  hasExecForm: true,

  refusal: { needsReason: false, stdout: "json" },
  namesEventInOutput: true,
  ignoredShapes,
};
