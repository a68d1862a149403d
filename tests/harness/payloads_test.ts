import { assert, assertEquals } from "@std/assert";
import { HARNESSES } from "../../lib/harness/harness.ts";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import { FIXTURES } from "../support/scratch.ts";

const env = new Map([["HOME", "/home/dev"]]);

function read(harness: HarnessName, name: string) {
  const payload = JSON.parse(Deno.readTextFileSync(`${FIXTURES}/payloads/${harness}/${name}.json`));
  return HARNESSES[harness].read(payload, env);
}

const REGISTERED =
  /^(?:Session(?:Start|End)|UserPromptSubmit|P(?:re|ost)(?:ToolUse(?:Failure)?|Compact)|Subagent(?:Start|Stop)|Stop|PreSkillShellCommand|(?:Before|After)(?:Tool|Agent)|PreCompress)(?:-|$)/;
const MEANINGLESS = ["SubagentStop-compaction", "PreCompress-auto", "Stop-subagent"];

for (const harness of HARNESS_NAMES) {
  Deno.test(`every captured payload parses, and silence is empty (${harness})`, () => {
    for (const file of Deno.readDirSync(`${FIXTURES}/payloads/${harness}`)) {
      const name = file.name.replace(".json", "");
      const { event, encode } = read(harness, name);
      assertEquals(event !== undefined, REGISTERED.test(name) && !MEANINGLESS.includes(name), name);
      assertEquals(encode({}), undefined, name);
    }
  });
}

Deno.test("captured payloads mean what they say", () => {
  const expectations: [HarnessName, string, (event) => unknown, unknown][] = [
    ["claude", "PreToolUse-Bash-root-agent", (event) => event.actor.role, "root"],
    ["claude", "PreToolUse-Bash-in-subagent", (event) => event.actor.type, "worker"],
    ["claude", "PreToolUse-NotebookEdit", (event) => event.call.path, "/home/dev/project/n.ipynb"],
    ["claude", "PreToolUse-PowerShell", (event) => event.call.dialect, "powershell"],
    ["claude", "PreSkillShellCommand", (event) => event.call.command, "touch notes.txt"],
    ["claude", "PostToolUseFailure-Bash", (event) => event.result.failed, true],
    ["claude", "PostToolUse-Bash", (event) => event.result.exitCode, 0],
    ["claude", "PostToolUse-Bash-background", (event) => event.result.exitCode, undefined],
    ["claude", "PostToolUse-Bash-timed-out", (event) => event.result.exitCode, undefined],
    ["claude", "PostToolUse-Bash-grep-no-match", (event) => event.result.exitCode, undefined],
    ["gemini", "AfterTool-shell", (event) => event.result.exitCode, 0],
    ["gemini", "AfterTool-shell-failing", (event) => event.result.exitCode, 3],
    ["gemini", "AfterTool-shell-signal", (event) => event.result.exitCode, undefined],
    ["gemini", "AfterTool-shell-background", (event) => event.result.exitCode, undefined],
    ["claude", "PostToolUse-Read-image", (event) => event.result.image, true],
    ["claude", "PostToolUse-AskUserQuestion", (event) => event.call.questions[0].answer, "A"],
    ["claude", "UserPromptSubmit-subagent-handback", (event) => event.fromPerson, false],
    ["claude", "UserPromptSubmit-async-rewake", (event) => event.fromPerson, false],
    ["claude", "Stop-background-agent", (event) => event.background, [{ kind: "agent" }]],
    ["codex", "PreToolUse-Bash-workdir", (event) => event.call.cwd, "/home/dev/project/sub"],
    ["codex", "PreToolUse-spawn_agent-v2", (event) => event.call.kind, "spawn"],
    ["codex", "PreToolUse-memory-note", (event) => event.call.kind, "memory-note"],
    ["codex", "PreToolUse-request_user_input_async", (event) => event.call.blocking, false],
    ["codex", "PostToolUse-request_user_input", (event) => event.call.questions[0].answer, "SQLite"],
    ["codex", "PostToolUse-update_goal", (event) => [event.call.verb, event.result.goalActive], ["complete", false]],
    ["codex", "SessionStart-memory-agent", (event) => event.actor.role, "unknown"],
    ["codex", "UserPromptSubmit-subagent", (event) => event.fromPerson, false],
    ["gemini", "BeforeAgent-headless-with-session-context", (event) => event.prompt, "FIRST-PROMPT"],
    ["gemini", "BeforeTool-write_file", (event) => event.call.path, "/home/dev/project/notes.txt"],
    ["gemini", "BeforeTool-complete_task", (event) => event.report, "Greeting printed."],
    ["gemini", "BeforeTool-mcp", (event) => event.call.mcp, { server: "demo", tool: "echo" }],
    ["gemini", "AfterTool-read_file-image", (event) => event.result.image, true],
  ];
  for (const [harness, name, pick, expected] of expectations) {
    assertEquals(pick((read(harness, name)).event), expected, `${harness} ${name}`);
  }
});

Deno.test("each answer has exactly the fields that its harness accepts", () => {
  const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "no" };
  const answers: [HarnessName, string, object, object | undefined][] = [
    ["claude", "PreToolUse-Bash", { deny: "no" }, { hookSpecificOutput: denial }],
    ["codex", "PreToolUse-Bash", { deny: "no", notice: "n" }, { systemMessage: "n", hookSpecificOutput: denial }],
    ["gemini", "BeforeTool-shell", { deny: "no", rewrite: { command: "x" } }, { decision: "deny", reason: "no" }],
    ["claude", "PreSkillShellCommand", { deny: "no" }, {
      hookSpecificOutput: { ...denial, hookEventName: "PreSkillShellCommand" },
    }],
    ["claude", "Stop", { hold: "go on" }, {
      hookSpecificOutput: { hookEventName: "Stop", additionalContext: "go on" },
    }],
    ["codex", "Stop", { hold: "go on" }, { decision: "block", reason: "go on" }],
    ["gemini", "AfterAgent", { hold: "go on" }, { decision: "deny", reason: "go on" }],
    ["claude", "PreCompact-auto", { notice: "n" }, undefined],
    ["codex", "PreToolUse-Bash", { rewrite: { command: "x" } }, undefined],
    ["claude", "PostToolUseFailure-Bash", { context: "c" }, {
      hookSpecificOutput: { hookEventName: "PostToolUseFailure", additionalContext: "c" },
    }],
  ];
  for (const [harness, name, answer, expected] of answers) {
    assertEquals((read(harness, name)).encode(answer), expected, `${harness} ${name}`);
  }
  const rewritten = JSON.stringify(
    (read("claude", "PreToolUse-Agent-background")).encode({ rewrite: { model: "m" } }),
  );
  assert(rewritten.includes('"model":"m"') && !rewritten.includes("allow"));
});
