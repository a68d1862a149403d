/** A script is judged by the code that its registration leads to. */
import { CLAUDE, CODEX, finds, hookIn, json, passes } from "./support.ts";

const codex = (event: string, args: string, source: string) =>
  hookIn(CODEX, event, `node SCRIPT ${args}`, "cli.js", source);
const claude = (source: string, event = "Stop") => hookIn(CLAUDE, event, "node SCRIPT", "stop.js", source);
const REPORT = "console.log(JSON.stringify({ version: 1, checks: [], ok: true }));";
const context = (event: string) =>
  `console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: ${event}, additionalContext: "Hi." } }));`;

const DISPATCHES = {
  "an if": `const [, , verb] = process.argv; if (verb === "report") { ${REPORT} }`,
  "a switch in a function": `function main(argv) {
    switch (argv[0] ?? "help") { case "hook": break; case "report": report(); }
  }
  function report() { ${REPORT} }
  if (require.main === module) main(process.argv.slice(2));`,
  "an early exit": `if (!process.argv.includes("report")) process.exit(0);\n${REPORT}`,
};
for (const [kind, source] of Object.entries(DISPATCHES)) {
  passes(`another subcommand behind ${kind}`, codex("SessionStart", "hook", source));
  finds(`the registered subcommand behind ${kind}, as one finding`, codex("SessionStart", "report", source), [
    "ignored-output",
    "error",
    "cli.js",
    "version, checks",
  ]);
}
passes("a function that nothing calls", codex("SessionStart", "", `function report() { ${REPORT} }`));
passes(
  "a subcommand from a table",
  codex("SessionStart", "hook", `const all = { report() { ${REPORT} } }; all[process.argv[2]]?.();`),
);
passes(
  "a subcommand from a library's parser",
  codex("SessionStart", "hook", `const args = require("minimist")(process.argv); if (args.json) ${REPORT}`),
);
finds(
  "an answer for this event behind a choice that cannot be followed",
  codex("PostCompact", "$MODE", `if (process.argv[2] === "late") ${context('"PostCompact"')}`),
  ["ignored-output", "warning"],
);

const SERVES_TWO = `function say(event) { ${context("event")} }
if (payload.hook_event_name === "SessionStart") say("SessionStart");
else if (payload.hook_event_name === "PostCompact") say("PostCompact");`;
const handlers = [{
  hooks: [{ type: "command", command: 'node "$(git rev-parse --show-toplevel)/a.js"', timeout: 9 }],
}];
finds("context on PostCompact, from a script that serves several events", {
  [CODEX]: json({ hooks: { SessionStart: handlers, PostCompact: handlers } }),
  "a.js": SERVES_TWO,
}, ["ignored-output", "error", "a.js:1", "at PostCompact"]);
passes("the same script on its other event", codex("SessionStart", "", SERVES_TWO));

const BLOCK = 'console.log(JSON.stringify({ decision: "block", reason: "Go on." }));';
finds("a Stop hook that always blocks", claude(`function main() {\n${BLOCK}\n}\nmain();`), [
  "endless-stop",
  "error",
  "stop.js:2",
]);
finds("one that blocks until a check passes", claude(`if (!passes()) ${BLOCK}`), ["endless-stop", "warning"]);
finds("one that leaves early when a check passes", claude(`if (passes()) process.exit(0);\n${BLOCK}`), [
  "endless-stop",
  "warning",
]);
passes("one that knows it has blocked before", claude(`if (!payload.stop_hook_active) ${BLOCK}`));
passes("one that counts", claude(`if (tries < 3) { fs.writeFileSync("tries", tries + 1); ${BLOCK} }`));
passes("a block at another event", claude(BLOCK, "UserPromptSubmit"));

const refuses = (words: string, status: number) =>
  `if (bad) {\n  console.error("${words}");\n  process.exit(${status});\n}`;
finds("a refusal by exit 1", claude(refuses("Blocked: no.", 1), "PreToolUse"), ["ignored-exit", "error", "stop.js:3"]);
passes("a failure by exit 1", claude(refuses("The payload is not JSON.", 1), "PreToolUse"));
finds("exit 2 at the session's start", claude(refuses("No.", 2), "SessionStart"), ["ignored-exit", "warning"]);
finds(
  "a command that discards the status",
  hookIn(CLAUDE, "PreToolUse", "node SCRIPT || true", "a.js", refuses("No.", 2)),
  ["ignored-exit", "error", CLAUDE],
);
