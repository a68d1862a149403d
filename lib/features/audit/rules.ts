/** Every rule's id, and what it finds. */
export const RULES = {
  "config-dropped": "A config file that the harness would not load",
  "invalid-entry": "An entry that the harness would skip",
  "unknown-event": "An event name that the harness does not have",
  "timeout-unit": "Seconds where milliseconds are meant, or the reverse",
  "timeout-missing": "A handler without a timeout",
  "timeout-excessive": "A timeout that is too long for its event",
  "dead-matcher": "A matcher that can never fire",
  "unset-variable": "A variable that the harness does not set",
  "relative-path": "A script path that depends on the current folder",
  "unquoted-path": "A script path that breaks on a space",
  "missing-script": "A script, or a module that it imports, that does not exist",
  "npx-hot-path": "A package runner that starts on every tool call or prompt",
  "guard-parity": "A guard that one harness has and another lacks",
  "shell-guard-only": "A shell guard with no counterpart for edits",

  "script-syntax": "A script that does not parse",
  "no-timeout-fallback": "A script that can wait for ever",
  "silent-block": "A refusal with no explanation",
  "ignored-output": "An output shape that the harness does not obey",
  "project-dir-fallback": "A project folder taken from a variable, with no fallback to the payload",
  "incomplete-finding": "A finding that lacks one of the six fields",
  "regex-block": "A finding of severity block that rests on a regular expression",

  "timeout-fallback-shape": "A timeout fallback that is late, or does not print {continue: true} first",
  "raw-halt": "A halt that does not go through the shared emitter",
  "raw-payload": "A payload that is not read by parseHook()",
  "runtime-unset": "parseHook() without a fitting COC_RUNTIME",
  "unskipped-variable": "A command detector that does not skip shell variables",
  "workspace-walk": "A walk of workspaces/ that does not skip instructions and _ folders",
  "detector-fixtures": "A detector without clean, flagged and variable fixtures",
  "detector-probe": "A text detector with no review-time probe named",
  "orphan-variant": "A variant with no base hook",
  "wrapper-template": "A leftover wrapper template",
  "obsolete-location": "A hook in scripts/hooks/",

  "policy-invalid": "An MCP guard's policies.json that cannot be read",
  "policy-missing": "A rejecting hook that the MCP guard's policies lack",
  "policy-stale": "An entry of the MCP guard's policies that has no hook",
  "unknown-rejection": "A rejection of no shape that the MCP guard knows",
} as const;

export type RuleId = keyof typeof RULES;
