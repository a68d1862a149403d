import { assertEquals } from "@std/assert";
import {
  auditFiles,
  CLAUDE,
  CODEX,
  config,
  finds,
  GEMINI,
  geminiConfig,
  HOOK,
  json,
  onClaude,
  onCodex,
  onGemini,
  passes,
} from "./support.ts";

const SCRIPT = { [HOOK]: "" };
const GUARD = { [HOOK]: 'console.error("No."); process.exit(2);' };
const runs = (file: string, command: string, handler = {}) => ({
  ...SCRIPT,
  [file]: file === GEMINI ? geminiConfig("AfterTool", { command }) : config("PostToolUse", { command, ...handler }),
});

finds("seconds on Gemini", { [GEMINI]: config("AfterAgent") }, ["timeout-unit", "error", ":9", "10000"]);
finds("milliseconds on Claude", { [CLAUDE]: config("Stop", { timeout: 5000 }) }, ["timeout-unit", "warning"]);
finds("no timeout", { [CODEX]: config("Stop", { timeout: undefined }) }, ["timeout-missing", "warning", ":8"]);
passes("no timeout in the background", { [CLAUDE]: config("Stop", { timeout: undefined, async: true }) });
finds("minutes on a hot path", { [CLAUDE]: config("PostToolUse", { timeout: 300 }) }, ["timeout-excessive", "warning"]);
finds("more than Codex gives at exit", { [CODEX]: config("SessionEnd") }, ["timeout-excessive", "warning"]);
passes("minutes for checks at Stop", { [CLAUDE]: config("Stop", { timeout: 300 }) });

Deno.test("a repeated fault is one finding with all its places", async () => {
  const hooks = ["a", "b", "c"].map((command) => ({ type: "command", command, timeout: 5000 }));
  const { findings } = await auditFiles({ [CLAUDE]: json({ hooks: { Stop: [{ hooks }] } }) });
  assertEquals(findings.map(({ line, also }) => [line, ...also.map((place) => place.line)]), [[9, 14, 19]]);
});

Deno.test("missing timeouts are said once for a file", async () => {
  const group = { hooks: ["a", "b"].map((command) => ({ type: "command", command })) };
  const { findings } = await auditFiles({ [CLAUDE]: json({ hooks: { Stop: [group], SessionStart: [group] } }) });
  assertEquals(findings.map(({ line, also, message }) => [line, also, message.slice(0, 10)]), [[8, [], "4 handlers"]]);
});

for (const matcher of ["bash", "Bash(git *)", 'tool == "Bash"', "mcp__memory", "run_shell_command", "Edit("]) {
  finds(`Claude never fires ${matcher}`, { [CLAUDE]: config("PostToolUse", {}, matcher) }, ["dead-matcher", "error"]);
}
for (
  const matcher of [
    "",
    "*",
    "Edit|Write|Gone",
    "Edit, Write",
    "mcp__memory__.*",
    "mcp__a__b",
    "^(?!Read)",
    ".*delete.*",
  ]
) {
  passes(`Claude can fire "${matcher}"`, { [CLAUDE]: config("PostToolUse", {}, matcher) });
}
for (const matcher of ["shell", "Read", "^(?!Read)"]) {
  finds(`Codex never fires ${matcher}`, { [CODEX]: config("PostToolUse", {}, matcher) }, ["dead-matcher", "error"]);
}
for (const matcher of ["Bash", "Write|Edit", "mcp__memory__.*"]) {
  finds(`Gemini never fires ${matcher}`, { [GEMINI]: geminiConfig("AfterTool", {}, matcher) }, [
    "dead-matcher",
    "error",
  ]);
}
for (const matcher of ["shell", "write_file|apply_patch", "mcp_.*"]) {
  passes(`Gemini can fire ${matcher}`, { [GEMINI]: geminiConfig("AfterTool", {}, matcher) });
}
finds("a tool that nobody knows", { [CLAUDE]: config("PostToolUse", {}, "Teleport") }, ["dead-matcher", "warning"]);
finds("a list of sources on Gemini", { [GEMINI]: geminiConfig("SessionStart", {}, "startup|resume") }, [
  "dead-matcher",
  "error",
]);
passes("a list of sources on Claude", { [CLAUDE]: config("SessionStart", {}, "startup|resume") });
finds("a condition on Stop", { [CLAUDE]: config("Stop", { if: "Bash(x)" }) }, ["dead-matcher", "error"]);

finds("Codex has no project variable", runs(CODEX, `node "$CODEX_PROJECT_DIR/${HOOK}"`), [
  "unset-variable",
  "error",
  ":8",
  "rev-parse",
]);
finds("nor has it Claude's", runs(CODEX, `node "\${CLAUDE_PROJECT_DIR}/${HOOK}"`), ["unset-variable", "error"]);
finds("a plugin's variable in settings", runs(CLAUDE, 'node "${CLAUDE_PLUGIN_ROOT}/a.js"'), [
  "unset-variable",
  "error",
  CLAUDE,
  "outside a plugin",
]);
finds("the payload is not in variables", runs(CLAUDE, 'fmt "$CLAUDE_FILE_PATHS"'), [
  "unset-variable",
  "warning",
  CLAUDE,
  "stdin",
]);
passes(
  "a variable with a default",
  runs(CODEX, `node "\${CLAUDE_PROJECT_DIR:-$(git rev-parse --show-toplevel)}/${HOOK}"`),
);
passes("Gemini sets Claude's variable too", runs(GEMINI, `node "\${CLAUDE_PROJECT_DIR}/${HOOK}"`));
passes("the user's own variables", runs(CODEX, 'log "$MY_TOKEN" "$CODEX_HOME"'));

finds("a relative path on Claude", runs(CLAUDE, `node ${HOOK}`), ["relative-path", "warning"]);
finds("a relative path in a shell's script", runs(CODEX, `env A=1 bash -c 'node ./${HOOK}'`), [
  "relative-path",
  "warning",
]);
finds("a relative path in a plugin", {
  ...runs("hooks/hooks.json", `node ${HOOK}`),
  ".claude-plugin/plugin.json": "{}",
}, ["relative-path", "error"]);
passes("a relative path after cd", runs(CLAUDE, `cd "$CLAUDE_PROJECT_DIR" && node ${HOOK}`));
passes("a relative path on Gemini, which stays in the project", runs(GEMINI, `node ${HOOK}`));

finds("an unquoted variable", runs(CLAUDE, `node $CLAUDE_PROJECT_DIR/${HOOK}`), ["unquoted-path", "warning"]);
finds("Gemini's variable, quoted twice", runs(GEMINI, `node "$GEMINI_PROJECT_DIR/${HOOK}"`), [
  "unquoted-path",
  "warning",
  GEMINI,
  "braces",
]);
finds("a space outside the quotes", { ...runs(CLAUDE, '"$CLAUDE_PROJECT_DIR"/my hooks/a.sh'), "my hooks/a.sh": "" }, [
  "unquoted-path",
  "error",
]);
passes("a quoted variable", runs(CLAUDE, `node "$CLAUDE_PROJECT_DIR"/${HOOK}`));
passes("arguments that no shell splits", runs(CLAUDE, "node", { args: [`\${CLAUDE_PROJECT_DIR}/${HOOK}`] }));
passes("an extension's own variables", {
  "gemini-extension.json": "{}",
  "hooks/hooks.json": geminiConfig("AfterTool", { command: 'node "${extensionPath}${/}a.js"' }),
  "a.js": "",
});

finds("a script that is not there", onClaude(), ["missing-script", "error", `${CLAUDE}:8`, HOOK]);
finds("a runner's script that is not there", runs(GEMINI, `node ${HOOK} ./hooks/gone.js`), [
  "missing-script",
  "error",
  GEMINI,
  "gone.js",
]);
finds("a script that a build makes", runs(CLAUDE, 'node "$CLAUDE_PROJECT_DIR/dist/a.js"'), [
  "missing-script",
  "warning",
]);
finds("a path on another machine", runs(CLAUDE, "/nowhere/at/all/a.sh"), ["missing-script", "warning"]);
finds("a variable that no shell expands", runs(CLAUDE, "node", { args: [`$CLAUDE_PROJECT_DIR/${HOOK}`] }), [
  "missing-script",
  "error",
]);
passes(
  "a script that is tested for",
  runs(CLAUDE, '[ -f "$CLAUDE_PROJECT_DIR/a.sh" ] && sh "$CLAUDE_PROJECT_DIR/a.sh"'),
);

finds("npx on every tool call", runs(CLAUDE, "cat | npx -y some-formatter"), ["npx-hot-path", "warning"]);
passes("a tool's argument is no script", { [CLAUDE]: config("Stop", { command: "uv run pytest tests/gone.py" }) });
finds(
  "a launcher's interpreter",
  { [CLAUDE]: config("Stop", { command: 'npx -y tsx "$CLAUDE_PROJECT_DIR/gone.ts"' }) },
  ["missing-script", "error"],
);
passes("npx as a fallback", runs(CLAUDE, "if command -v fmt; then fmt; else npx fmt; fi"));
passes("npx once a session", { [CLAUDE]: config("SessionStart", { command: "npx some-greeter" }) });

finds("a guard that Codex lacks", { ...GUARD, ...onClaude(), [CODEX]: config("Stop") }, [
  "guard-parity",
  "warning",
  CLAUDE,
  "Codex lacks guard.js",
]);
finds("a guard that an empty table lacks", { ...GUARD, ...onCodex(), [GEMINI]: '{"hooks": {}}' }, [
  "guard-parity",
  "warning",
  CODEX,
]);
passes("a guard that all have", { ...GUARD, ...onClaude(), ...onCodex(), ...onGemini() });
passes("a logger that only one has", { ...SCRIPT, ...onClaude(), [CODEX]: config("Stop") });

const guarding = (matcher: string, pattern = "tee|sed -i") => ({
  [HOOK]: `if (/${pattern}/.test(command)) { console.error("No."); process.exit(2); }`,
  [CLAUDE]: config("PreToolUse", { command: `node "$CLAUDE_PROJECT_DIR/${HOOK}"` }, matcher),
});
finds("a guard for the shell alone", guarding("Bash"), ["shell-guard-only", "warning"]);
passes("a guard that is not about files", guarding("Bash", "git push"));
passes("a guard for the shell and edits", guarding("Bash|Write|Edit"));
passes("a guard that is about reading", guarding("Bash|Read"));

passes("a plugin's handler whose matcher fires only on the harness that sets its variable", {
  ".claude-plugin/plugin.json": "{}",
  "gemini-extension.json": "{}",
  "hooks/hooks.json": config("SessionStart", { command: 'sh "${CLAUDE_PLUGIN_ROOT}/a.sh"' }, "startup|clear"),
  "a.sh": "",
});
