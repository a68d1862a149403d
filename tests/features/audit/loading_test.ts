import { assertEquals } from "@std/assert";
import { CONTRACTS } from "../../../lib/harness/contract.ts";
import { whyDropped } from "../../../lib/harness/hook_config.ts";
import { CLAUDE, CODEX, config, finds, GEMINI, geminiConfig, json, passes } from "./support.ts";

const REPEATED = '{"hooks": {"Stop": [],\n"Stop": []}}';
const withComment = (text: string) => `// ours\n${text}`;
const withKey = (text: string, key: string, value: unknown) => json({ ...JSON.parse(text), [key]: value });

passes("one sound config for each harness", {
  [CLAUDE]: config("Stop"),
  [CODEX]: withKey(config("Stop"), "description", "ours"),
  [GEMINI]: withComment(geminiConfig("AfterAgent")),
});
passes("a byte-order mark and CRLF", { [CLAUDE]: `\ufeff${config("Stop").replaceAll("\n", "\r\n")}` });
passes("settings without hooks, and blank ones", { [CLAUDE]: '{"model": "opus"}', [GEMINI]: "\n" });

finds("a comment drops Claude's file", { [CLAUDE]: withComment(config("Stop")) }, [
  "config-dropped",
  "error",
  ":1",
  "a comment",
]);
finds("a trailing comma drops Gemini's file", { [GEMINI]: '{\n"hooks": {},\n}' }, [
  "config-dropped",
  "error",
  ":2",
  "trailing comma",
]);
finds("an extra key drops Codex's file", { [CODEX]: withKey(config("Stop"), "$schema", "x") }, [
  "config-dropped",
  "error",
  CODEX,
  "$schema",
]);
finds("a byte-order mark drops Codex's file", { [CODEX]: `\ufeff${config("Stop")}` }, ["config-dropped", "error"]);
finds("a mistyped option drops Codex's file", { [CODEX]: config("Stop", { async: "yes" }) }, [
  "config-dropped",
  "error",
]);
finds("a repeated event drops Codex's file", { [CODEX]: REPEATED }, ["config-dropped", "error", ":2"]);
finds("a repeated event loses Claude the first", { [CLAUDE]: REPEATED }, ["invalid-entry", "error", ":2"]);
finds("a fractional timeout drops Codex's file", { [CODEX]: config("Stop", { timeout: 1.5 }) }, [
  "config-dropped",
  "error",
  ":9",
]);
finds("an unknown type drops Codex's file", { [CODEX]: config("Stop", { type: "http" }) }, ["config-dropped", "error"]);
finds("a mistyped setting drops Claude's file", { [CLAUDE]: withKey(config("Stop"), "permissions", []) }, [
  "config-dropped",
  "error",
]);
finds("a bad PreToolUse handler drops Claude's file", { [CLAUDE]: config("PreToolUse", { timeout: "5" }) }, [
  "config-dropped",
  "error",
]);
finds("a bad Stop handler is skipped alone", { [CLAUDE]: config("Stop", { command: ["a"] }) }, [
  "invalid-entry",
  "error",
]);
finds("a handler without a group never runs", { [CODEX]: json({ hooks: { Stop: [{ command: "x" }] } }) }, [
  "invalid-entry",
  "error",
]);
finds("events outside the hooks table never run", { [CLAUDE]: json({ Stop: [] }) }, ["invalid-entry", "error", ":2"]);
finds(
  "a file that a comment drops is still audited",
  { [CLAUDE]: withComment(config("Stop", { timeout: 5000 })) },
  ["config-dropped", "error"],
  ["timeout-unit", "warning"],
);

finds("Claude's event name on Gemini", { [GEMINI]: geminiConfig("PreToolUse") }, [
  "unknown-event",
  "error",
  ":3",
  "BeforeTool",
]);
finds("Gemini's event name on Codex", { [CODEX]: config("AfterAgent") }, [
  "unknown-event",
  "error",
  CODEX,
  "Rename it to Stop",
]);
finds("an event name in snake case", { [CLAUDE]: config("pre_tool_use") }, [
  "unknown-event",
  "error",
  CLAUDE,
  "PreToolUse",
]);
finds("an event named like an object's method", { [CLAUDE]: config("constructor") }, ["unknown-event", "error"]);
passes("a remark among the events", { [CODEX]: json({ hooks: { $comment: "none yet" } }) });

finds("hooks in Codex's TOML have their lines", {
  ".codex/config.toml": `model = "x"
[hooks.state."k"]
trusted_hash = "sha256:0"
[[hooks.Stop]]
[[hooks.Stop.hooks]]
type = "command"
command = "true"
timeout = 5
[[hooks.Stop]]
[[hooks.Stop.hooks]]
type = "command"
command = "true"
timeout = 5000
`,
}, ["timeout-unit", "warning", "config.toml:13"]);
finds("broken TOML", { ".codex/config.toml": "a = 1\nb = \n" }, ["config-dropped", "error", ":2"]);

finds("a plugin deep in a marketplace is found", {
  "plugins/tidy/.claude-plugin/plugin.json": json({ name: "tidy", hooks: ["./more.json"] }),
  "plugins/tidy/more.json": config("OnStop"),
}, ["unknown-event", "error", "plugins/tidy/more.json"]);
finds("a manifest's inline hooks", { ".claude-plugin/plugin.json": config("OnStop") }, ["unknown-event", "error"]);
finds("a manifest that names no real file", { ".codex-plugin/plugin.json": json({ hooks: "./gone.json" }) }, [
  "invalid-entry",
  "error",
  ":2",
]);
finds("a file that two harnesses share may have events of one", {
  ".claude-plugin/plugin.json": "{}",
  ".codex-plugin/plugin.json": "{}",
  "hooks/hooks.json": config("Notification"),
}, ["unknown-event", "note"]);
passes("a manifest with an empty table keeps Codex from the default file", {
  ".codex-plugin/plugin.json": json({ hooks: {} }),
  "hooks/hooks.json": withKey(config("Stop"), "$schema", "x"),
});
passes("dependencies and fixtures are not searched", { [`node_modules/a/${CLAUDE}`]: "{", [`tests/a/${CLAUDE}`]: "{" });

Deno.test("whyDropped gives the line and the cause, or nothing", () => {
  assertEquals(whyDropped(CONTRACTS.claude, "{\n// x\n}"), { line: 2, reason: "it is not valid JSON (a comment)" });
  assertEquals(whyDropped(CONTRACTS.gemini, "{\n// x\n}"), undefined);
  assertEquals(whyDropped(CONTRACTS.claude, config("Stop", { type: "other" })), undefined);
  assertEquals(whyDropped(CONTRACTS.codex, 'model = "x"', "toml"), undefined);
});
