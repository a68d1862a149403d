/** The payloads are made from Cursor's and VS Code's documentation. Their commands are only text. */
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../lib/base/files.ts";
import { shellTool } from "../support/payloads.ts";
import { writeFiles } from "../support/scratch.ts";
import { DIST, inWorld, type World } from "../support/world.ts";

const CURSOR = {
  conversation_id: "c1",
  session_id: "c1",
  cursor_version: "2026.09.02",
  cwd: "",
  transcript_path: null,
};
const VS_CODE = {
  timestamp: "2026-02-09T10:30:00.000Z",
  session_id: "v1",
  transcript_path: "/home/dev/.config/Code/User/workspaceStorage/a/GitHub.copilot-chat/transcripts/v1.jsonl",
};
const WIPE = { tool_input: { command: "rm -rf .git" } };

async function send(world: World, hook: string, payload: object, env = {}) {
  const stdin = `\ufeff${JSON.stringify(payload)}`;
  const { code, text } = await world.run(`${DIST}/belay-${hook}`, ["--harness", "claude"], { stdin, env });
  assertEquals(code, 0);
  return text.trim();
}

const stored = (world: World) => entriesOf(`${world.home}/.local/state/belay`).map(({ name }) => name).sort();

async function borrowedRows(world: World) {
  const { rows } = (await world.belay(["doctor", "--json", "--harness", "claude"])).json;
  return rows.filter(({ check }) => check === "borrowed").map(({ status, evidence }) => `${status} ${evidence}`).join();
}

Deno.test("Cursor gets valid answers that decide nothing, one notice and no session, and the doctor says so", () =>
  inWorld({}, async (world) => {
    await world.belay(["install", "--harness", "claude"]);
    assertEquals(await borrowedRows(world), "");
    writeFiles(world.home, { ".cursor/argv.json": "{}" });
    assertMatch(await borrowedRows(world), /^pass Cursor.*does not guard/);

    const call = { ...CURSOR, ...WIPE, hook_event_name: "preToolUse", tool_name: "Shell", cwd: world.project };
    const start = { ...CURSOR, hook_event_name: "sessionStart" };
    assertEquals(await send(world, "pre-tool-use", call), "{}");
    assertEquals(await send(world, "session-start", start, { BELAY_OFF: "1" }), "{}");
    assertMatch(await send(world, "session-start", start), /^{"additional_context":".*does not guard Cursor/);
    assertEquals(await send(world, "session-start", { ...start, conversation_id: "c2" }), "{}");
    assertEquals(await send(world, "stop", { ...CURSOR, hook_event_name: "stop" }), "{}");
    const prompt = { ...CURSOR, hook_event_name: "beforeSubmitPrompt", prompt: "belay off" };
    assertEquals(await send(world, "user-prompt-submit", prompt), '{"continue":true}');
    assertEquals(stored(world), ["borrowed.json", "borrowed.json.lock"]);
    assertMatch(await borrowedRows(world), /^warn Cursor has run these hooks/);
  }));

Deno.test("VS Code gets one notice, even from hooks that run at once, and no session", () =>
  inWorld({}, async (world) => {
    const call = {
      ...VS_CODE,
      ...WIPE,
      cwd: world.project,
      hook_event_name: "PreToolUse",
      tool_name: "run_in_terminal",
    };
    const answers = await Promise.all([1, 2, 3].map(() => send(world, "pre-tool-use", call)));
    assertMatch(answers.join(""), /^{"systemMessage":"Belay does not guard VS Code[^}]*}$/);
    const older = { timestamp: VS_CODE.timestamp, sessionId: "v1", hookEventName: "Stop" };
    assertEquals(await send(world, "stop", older), "");
    assertEquals(stored(world), ["borrowed.json", "borrowed.json.lock"]);
  }));

Deno.test("Claude Code stays guarded in an editor's terminal, and if its payloads gain a timestamp", () =>
  inWorld({}, async (world) => {
    const transcript_path = `${world.home}/.claude/projects/-project/s.jsonl`;
    const fields = { ...shellTool("claude", "rm -rf .git"), timestamp: VS_CODE.timestamp, transcript_path };
    const env = { TERM_PROGRAM: "vscode", CURSOR_CONVERSATION_ID: "c1" };
    assertStringIncludes(await send(world, "pre-tool-use", world.agent().payload("pre-tool-use", fields), env), "deny");
  }));
