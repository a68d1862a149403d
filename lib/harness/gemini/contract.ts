import { type HookRules, type IgnoredShape, words } from "../parts/contract.ts";

const DENY = 'Print a top-level decision "deny" with a reason.';
const UNCHANGED = "ignores it, so the tool runs unchanged";

const ignoredShapes: IgnoredShape[] = [
  ...["hookSpecificOutput.permissionDecision", "permissionDecision"].flatMap((field) =>
    ["deny", "ask"].map((value) => ({
      field,
      value,
      without: ["decision"],
      breaks: true,
      effect: UNCHANGED,
      fix: DENY,
    }))
  ),
  {
    field: "hookSpecificOutput.updatedInput",
    without: ["hookSpecificOutput.tool_input"],
    breaks: true,
    effect: UNCHANGED,
    fix: "Put the whole new input in hookSpecificOutput.tool_input.",
  },
  {
    field: "decision",
    value: "ask",
    events: ["BeforeTool"],
    breaks: false,
    effect: "hangs on it when it runs headless",
    fix: DENY,
  },
  {
    field: "decision",
    events: ["PreCompress", "Notification"],
    breaks: false,
    effect: "takes no decision on this event",
    fix: "Refuse at BeforeAgent or BeforeTool instead.",
  },
  {
    field: "hookSpecificOutput.additionalContext",
    events: ["BeforeTool", "PreCompress"],
    breaks: false,
    effect: "never gives context from this event to the model",
    fix: "Send it from BeforeAgent or AfterTool.",
  },
  {
    field: "additionalContext",
    without: ["hookSpecificOutput.additionalContext"],
    breaks: true,
    effect: "ignores it at the top level",
    fix: "Move it into hookSpecificOutput.",
  },
];

export const contract: HookRules = {
  configs: ["settings.json"],
  plugin: {
    manifest: "gemini-extension.json",
    defaultHooks: "hooks/hooks.json",
    alwaysLoadsDefault: true,
    rootVariables: ["extensionPath"],
    variables: ["workspacePath"],
  },

  acceptsComments: true,
  acceptsByteOrderMark: false,
  rejectsRepeatedKeys: false,
  reservedKeys: ["enabled", "disabled", "notifications"],
  handlerTypes: ["command"],
  strictEvents: [],
  events: {
    SessionStart: { hook: "session-start", subjects: ["startup", "resume", "clear"], exactMatcher: true },
    BeforeAgent: { hook: "user-prompt-submit", hot: true },
    BeforeTool: { hook: "pre-tool-use", hot: true, subjects: "tools" },
    AfterTool: { hook: "post-tool-use", hot: true, subjects: "tools" },
    AfterAgent: { hook: "stop" },
    PreCompress: { hook: "pre-compact", subjects: ["manual", "auto"], exactMatcher: true, cannotBlock: true },
    SessionEnd: {
      hook: "session-end",
      subjects: ["exit", "clear", "logout", "prompt_input_exit", "other"],
      exactMatcher: true,
    },
    Notification: { cannotBlock: true },
    BeforeModel: { hot: true },
    BeforeToolSelection: { hot: true },
    AfterModel: { hot: true },
  },
  timeout: { unitMs: 1, defaultMs: 60_000, whole: false },

  lookAround: true,
  tools: {
    shell: ["run_shell_command"],
    edit: ["write_file", "replace"],
    others: words(`read_file read_many_files list_directory glob grep_search web_fetch google_web_search write_todos
      ask_user invoke_agent complete_task activate_skill enter_plan_mode exit_plan_mode`),
    mcp: /^mcp_[^_].*_.+$/,
    mcpPrefix: "mcp_",
  },

  projectVariables: ["GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"],
  variables: ["GEMINI_SESSION_ID", "GEMINI_PLANS_DIR"],
  envIn: "handler",
  projectFolder: "${GEMINI_PROJECT_DIR}",
  quotesBareVariables: true,
  hasExecForm: false,

  refusal: { needsReason: true, stdout: "anything" },
  namesEventInOutput: false,
  ignoredShapes,
};
