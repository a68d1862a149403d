import { finds, json, passes } from "./support.ts";

const CONFIG = ".github/hooks/guard.json";
const SCRIPT = "#!/bin/sh\ncat >/dev/null\n";

/** One handler in Copilot CLI's flat form, whose first key is on line 6. */
const flat = (event: string, handler: object) => ({ [CONFIG]: json({ version: 1, hooks: { [event]: [handler] } }) });

passes("a flat handler with bash, timeoutSec and no type", {
  ...flat("preToolUse", { bash: "sh scripts/guard.sh", powershell: "./guard.ps1", timeoutSec: 10, matcher: "bash" }),
  "scripts/guard.sh": SCRIPT,
});

passes("a script is looked for in the handler's cwd", {
  ...flat("sessionStart", { bash: "sh ./start.sh", cwd: ".github/hooks" }),
  ".github/hooks/start.sh": SCRIPT,
});

passes("settings that are not Copilot CLI's, in .github", { ".github/settings.json": "{ not json" });

finds("a missing script is placed at the key that names it", flat("agentStop", { bash: "sh gone.sh" }), [
  "missing-script",
  "error",
  `${CONFIG}:6`,
]);

finds("milliseconds in timeoutSec", flat("sessionEnd", { timeoutSec: 5000, bash: "true" }), [
  "timeout-unit",
  "warning",
  `${CONFIG}:6`,
]);

finds("Claude Code's names for MCP tools match none", flat("PreToolUse", { command: "true", matcher: "mcp__.*" }), [
  "dead-matcher",
  "error",
  CONFIG,
  "<server>-<tool>",
]);

finds("a block that Copilot CLI ignores before a tool", {
  ...flat("PreToolUse", { command: "sh guard.sh" }),
  "guard.sh": `${SCRIPT}echo '{"decision": "block", "reason": "No."}'\n`,
}, ["ignored-output", "error", "guard.sh:3", "permissionDecision"]);

finds("hooks in a home's folder", { ".copilot/hooks/mine.json": json({ hooks: { beforeTool: [{ bash: "true" }] } }) }, [
  "unknown-event",
  "error",
  ".copilot/hooks/mine.json",
]);
