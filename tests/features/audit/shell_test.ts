import { assertEquals } from "@std/assert";
import { auditFiles, CLAUDE, CODEX, config, finds, GEMINI, hookIn, passes } from "./support.ts";

const on = (file: string, event: string) => (source: string, args = "") =>
  hookIn(file, event, `bash SCRIPT ${args}`, "hook.sh", source);
const claude = on(CLAUDE, "PreToolUse");
const codex = on(CODEX, "PreToolUse");
const gemini = on(GEMINI, "BeforeTool");
const claudeStop = on(CLAUDE, "Stop");
const ifBad = (body: string) => `if grep -q secret; then\n  ${body}\nfi\n`;

passes("a reason on stderr", codex(ifBad('echo "No." >&2; exit 2')));
passes("a reason from a function", codex(`say() { printf '%s\\n' "$1" 1>&2; }\n${ifBad('say "No."; exit 2')}`));
passes("a reason from a group", codex(ifBad('{ echo "No."; echo "Never."; } >&2\nexit 2')));
passes("a reason after all output is redirected", codex(`exec >&2\n${ifBad('echo "No, not that."; exit 2')}`));
passes("a reason from another program", codex("npm run lint || exit 2"));
passes("an exit of a subshell", codex("( exit 2 )\nx=$(exit 2)"));
finds("a reason on stdout", codex(ifBad('echo "No, not that."\n  exit 2')), ["silent-block", "error", "hook.sh:3"]);
finds("a bare exit in a list", claude("\r\n[ -f lock ] && exit 2\r\n"), ["silent-block", "warning", "hook.sh:2"]);
finds("a block with no reason", claude(`echo '{"decision": "block"}'`), ["silent-block", "warning"]);
finds("a refusal by exit 1", claude(ifBad('echo "BLOCKED: $x" >&2\n  exit 1')), ["ignored-exit", "error", "hook.sh:3"]);
passes("a failure by exit 1", claude('command -v jq >/dev/null || { echo "jq is missing" >&2; exit 1; }'));

const DENIALS = {
  "single quotes": `echo '{"decision": "deny", "reason": "No."}'`,
  "double quotes": 'echo "{\\"decision\\": \\"deny\\", \\"reason\\": \\"$why\\"}"',
  "a here-document": 'cat <<EOF\n{"decision": "deny", "reason": $(jq -Rs . <<<"$why")}\nEOF',
  "printf": `printf '{"decision": "deny", "reason": "%s"}\\n' "$why"`,
  "jq": `jq -n --arg why "$why" '{decision: "deny", reason: $why}'`,
  "a variable": `out=$(jq -n '{decision: "deny", reason: "No."}'); echo "$out"`,
};
for (const [form, source] of Object.entries(DENIALS)) {
  finds(`Gemini's denial on Claude, in ${form}`, claude(source), ["ignored-output", "error", "hook.sh"]);
  passes(`Gemini's denial on Gemini, in ${form}`, gemini(source));
}
const DENY = DENIALS["single quotes"];
passes("JSON that goes to a file or a pipe", claude(`${DENY} >> log\n${DENY} | logger`));
passes("JSON that a function prints into a variable", claude(`make() { ${DENY}; }\nx=$(make)`));
const SUBCOMMANDS = `case "\${1:-}" in\n  check) ${DENY} ;;\n  *) exit 0 ;;\nesac`;
passes("another subcommand", claude(SUBCOMMANDS, "start"));
finds("the registered subcommand", claude(SUBCOMMANDS, "check"), ["ignored-output", "error", "hook.sh:2"]);
passes(
  "an answer for another event",
  claude(`event=$(jq -r .hook_event_name)\nif [[ $event == Stop ]]; then ${DENY}; fi`),
);

finds("plain text at Codex's Stop", on(CODEX, "Stop")('echo "All done."'), ["ignored-output", "error"]);
finds("plain text before a tool", claude('echo "Mind the tests."'), ["ignored-output", "note"]);
passes("plain text at the session's start", on(CLAUDE, "SessionStart")('echo "Mind the tests."'));

finds("a variable that no harness sets", claude('\nlint "$CLAUDE_FILE_PATH"'), [
  "unset-variable",
  "error",
  "hook.sh:2",
]);
finds("the same with a default", claude('log "${CLAUDE_SESSION_ID:-none}"'), ["unset-variable", "warning"]);
passes("a variable that the script sets", claude('TOOL_NAME=$(jq -r .tool_name)\nlog "$TOOL_NAME"'));
passes("a variable that a library may set", claude('. ./lib.sh\nlog "$TOOL_NAME"'));
passes("a variable with the payload to fall back on", claude('x="${CLAUDE_TOOL_INPUT:-$(cat)}"'));
finds("Claude's folder on Codex", codex('cd "$CLAUDE_PROJECT_DIR/app"'), ["project-dir-fallback", "error"]);

finds("a Stop hook that always blocks", claudeStop('echo "Go on." >&2\nexit 2'), ["endless-stop", "error", ":2"]);
finds("one that blocks until the tests pass", claudeStop("npm test >&2 || exit 2"), ["endless-stop", "warning"]);
passes(
  "one that knows it has blocked before",
  claudeStop('[ "$(jq .stop_hook_active)" = true ] && exit 0\nnpm test >&2 || exit 2'),
);
passes("one that leaves a mark", claudeStop('[ -e asked ] && exit 0\ntouch asked\necho "Go on." >&2\nexit 2'));

finds("a command is a script too", { [CLAUDE]: config("PreToolUse", { command: `true\n${DENY}` }) }, [
  "ignored-output",
  "error",
  `${CLAUDE}:8`,
]);
finds("a script that a wrapper starts", {
  ...claude('here=$(dirname "$0")\ncat | node "$here/real.js"'),
  "real.js": 'console.log(JSON.stringify({ decision: "deny", reason }));',
}, ["ignored-output", "error", "real.js:1"]);
finds("a path from a variable that the command sets", {
  [CODEX]: config("PreToolUse", { command: 'root="$(git rev-parse --show-toplevel)"; sh "$root/a.sh"' }),
  "a.sh": "exit 2",
}, ["silent-block", "error", "a.sh:1"]);

const direct = (source: string) => hookIn(CLAUDE, "Stop", "SCRIPT", "hook.sh", source);
finds("a script without its execute bit", direct("true\n"), ["not-executable", "error", `${CLAUDE}:8`]);
passes("a script with it", direct("#!/bin/sh\n"));

Deno.test("a script that cannot be parsed is listed, and not blamed", async () => {
  const { findings, notAnalysed } = await auditFiles(claude("if then ("));
  assertEquals([findings, notAnalysed], [[], [{ subject: "hook.sh", reason: "could not be parsed" }]]);
});

finds("a script that a runner is given by name", {
  ...hookIn(CLAUDE, "PreToolUse", "sh SCRIPT check", "hooks/run.sh", 'exec sh "${0%/*}/$1.sh"'),
  "hooks/check.sh": DENY,
}, ["ignored-output", "error", "hooks/check.sh:1"]);
passes("a wrapper of a monitor is no guard that another harness lacks", {
  ...hookIn(CLAUDE, "PreToolUse", "sh SCRIPT tool", "watch.sh", '[ -z "$1" ] && exit 64\nexec monitor "$1"'),
  [CODEX]: config("Stop"),
});
