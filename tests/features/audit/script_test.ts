import { assertEquals } from "@std/assert";
import { auditFiles, CLAUDE, config, finds, HOOK, onClaude, onCodex, onGemini, passes, TIMER } from "./support.ts";

const READ = 'const payload = JSON.parse(require("fs").readFileSync(0, "utf8"));\n';
const claude = (source: string, event?: string) => ({ ...onClaude(event), [HOOK]: source });
const codex = (source: string, event?: string) => ({ ...onCodex(event), [HOOK]: source });
const gemini = (source: string) => ({ ...onGemini(), [HOOK]: source });
const prints = (object: string) => `console.log(JSON.stringify(${object}));`;
const specific = (fields: string) => `{ hookSpecificOutput: { hookEventName: "PreToolUse", ${fields} } }`;
const DENIAL = specific('permissionDecision: "deny", permissionDecisionReason: "No."');

finds("a script that does not parse", claude("\nif ("), ["script-syntax", "warning", `${HOOK}:2`]);
finds("an import that is not there", claude('require("./lib/gone");'), ["missing-script", "error", `${HOOK}:1`]);
passes("a script as Windows saves it", claude("\ufeff#!/usr/bin/env node\r\nrun();\r\n"));
passes("an optional import", claude('try { require("./lib/gone"); } catch {}'));

finds("a read with no timer", claude(READ), ["no-timeout-fallback", "note", `${HOOK}:1`]);
finds(
  "a sleep, a comment and a string are no timers",
  claude(`${READ}// ${TIMER.replaceAll("\n", " ")}\nawait new Promise((done) => setTimeout(done, 9));`),
  ["no-timeout-fallback", "note"],
);
passes("a read with a timer", claude(TIMER + READ));
const HELPER = { ".claude/hooks/lib/io.js": `function arm() { ${TIMER} }\nmodule.exports = { arm, other() {} };` };
const IMPORT = 'const io = require(require("path").join(__dirname, "lib", "io.js"));\n';
passes("a helper's timer", { ...HELPER, ...claude(`${IMPORT}io.arm();\n${READ}`) });
finds("a helper's timer that is not called", { ...HELPER, ...claude(`${IMPORT}io.other();\n${READ}`) }, [
  "no-timeout-fallback",
  "note",
]);

finds("a bare exit 2 on Claude", claude("if (bad) {\n  process.exit(2);\n}"), ["silent-block", "warning", `${HOOK}:2`]);
finds("a bare exit 2 on Codex refuses nothing", codex("process.exit(2);"), ["silent-block", "error", HOOK, "Codex"]);
finds("a reason on stdout", claude('console.log("No."); process.exit(2);'), ["silent-block", "warning"]);
finds("a status by name and by parameter", claude("const NO = 2; const end = (code) => process.exit(code); end(NO);"), [
  "silent-block",
  "warning",
]);
finds(
  "a reason in another branch",
  claude('if (a) { console.error("No."); process.exit(2); }\nif (b) process.exit(2);'),
  ["silent-block", "warning", `${HOOK}:2`],
);
finds("a reason in the other arm", claude('if (a) { console.error("Odd."); }\nelse { process.exit(2); }'), [
  "silent-block",
  "warning",
  `${HOOK}:2`,
]);
finds("a bare halt", claude(prints("{ continue: false }"), "Stop"), ["silent-block", "warning", HOOK, "stopReason"]);
passes("a halt with a reason", claude(prints('{ continue: false, stopReason: "No." }'), "Stop"));
passes(
  "a reason that is added later",
  claude(`const out = { decision: "block" }; out.reason = "No."; ${prints("out")}`, "UserPromptSubmit"),
);
passes("a reason on stderr", codex("for (const why of all) process.stderr.write(why);\nprocess.exit(2);"));
passes(
  "a reason from a helper",
  codex('function say(why) { console.error(why); }\nif (a) { say("No."); process.exit(2); }'),
);
passes(
  "a reason before a helper that exits",
  codex('function end() { process.exit(2); }\nif (a) { console.error("No."); end(); }'),
);
passes("an exit once stderr is flushed", codex('process.stderr.write("No.", () => process.exit(2));'));
passes("a reason after the exit code is set", codex('process.exitCode = 2; console.error("No.");'));
passes("a reason on stdout for Gemini", gemini('console.log("No."); process.exit(2);'));

finds("Claude's denial on Gemini", gemini(prints(DENIAL)), ["ignored-output", "error", HOOK, "Gemini CLI"]);
finds("Gemini's denial on Claude", claude(prints('{ decision: "deny", reason: "No." }')), ["ignored-output", "error"]);
finds("a halt before a tool on Claude", claude(prints('{ continue: false, stopReason: "No." }')), [
  "ignored-output",
  "error",
  HOOK,
  "still runs",
]);
finds("a question on Codex", codex(prints(specific('permissionDecision: "ask"'))), ["ignored-output", "error"]);
finds("an extra field on Codex", codex(prints(`{ ...${DENIAL}, note: 1 }`)), ["ignored-output", "error", HOOK, "note"]);
finds("an extra field on Claude", claude(prints(specific("validation: text"))), ["ignored-output", "warning"]);
finds("no event name", claude(prints("{ hookSpecificOutput: { additionalContext: text } }")), [
  "ignored-output",
  "error",
]);
finds("another event's name", claude(prints(specific("additionalContext: text")), "PostToolUse"), [
  "ignored-output",
  "error",
]);
finds("an output that goes through a helper", {
  ...gemini(`import { say } from "./say.js";\nsay(${DENIAL});`),
  ".claude/hooks/say.js": "export const say = (value) => process.stdout.write(`${JSON.stringify(value)}\\n`);",
}, ["ignored-output", "error", `${HOOK}:2`]);
passes("a denial that two harnesses share", { ...onCodex(), ...claude(prints(DENIAL)) });
passes(
  "an output for each harness",
  gemini(`if (name === "gemini") ${prints('{ decision: "deny", reason }')} else ${prints(DENIAL)}`),
);
passes(
  "an output for another event",
  codex(
    `if (event === "SessionStart") ${prints("{ hookSpecificOutput: { hookEventName: event, additionalContext } }")}`,
    "Stop",
  ),
);
passes("an object that is only logged", codex("log.write(JSON.stringify({ note: 1 }));"));
passes("a halt beside exit 2", claude(`console.error("No."); ${prints("{ continue: false }")} process.exit(2);`));

passes(
  "a halt that exit 2 may follow",
  claude(`console.error("No."); ${prints("{ continue: false }")} if (early) { process.exit(2); }`),
);

const FOLDER = "const root = process.env.CLAUDE_PROJECT_DIR";
finds("Claude's variable alone on Codex", codex(`${FOLDER};`), ["project-dir-fallback", "error", `${HOOK}:1`]);
finds("two variables and no payload", codex(`${FOLDER} || process.env.GEMINI_PROJECT_DIR;`), [
  "project-dir-fallback",
  "error",
]);
passes("Claude's variable alone on Claude", claude(`${FOLDER};`));
finds("a payload that is read for another purpose", codex(`${FOLDER}; log(payload.cwd);`), [
  "project-dir-fallback",
  "error",
]);
finds("the current folder as Codex's fallback", codex(`${FOLDER} || process.cwd();`), ["project-dir-fallback", "note"]);
passes("the payload as a later fallback", codex(`${FOLDER}; const folder = root ? root : payload.cwd;`));
passes(
  "a variable that is tested first",
  codex("if (process.env.CLAUDE_PROJECT_DIR) use(process.env.CLAUDE_PROJECT_DIR); else use(payload.cwd);"),
);
passes("the payload as the fallback", codex(`${FOLDER} || payload.cwd;`));
passes("the current folder as Claude's fallback", claude(`${FOLDER} ?? process.cwd();`));

finds("TypeScript keeps its lines, and names its imports by .js", {
  [CLAUDE]: config("PreToolUse", { command: 'bun "$CLAUDE_PROJECT_DIR/a.ts"' }),
  "a.ts": 'import { end, type Why } from "./b.js";\nend(2 as Why);',
  "b.ts":
    "export type Why = number;\ninterface Unused {\n  a: string;\n}\nexport function end(why: Why): never {\n  process.exit(why);\n}",
}, ["silent-block", "warning", "b.ts:6"]);

Deno.test("scripts in other languages are listed as not analysed", async () => {
  const report = await auditFiles({
    [CLAUDE]: config("Stop", { command: 'ruby "$CLAUDE_PROJECT_DIR/a.rb"' }),
    "a.rb": "exit(2)",
  });
  assertEquals([report.findings, report.notAnalysed], [[], [{
    subject: "a.rb",
    reason: "not JavaScript, TypeScript, Python or shell",
  }]]);
});
