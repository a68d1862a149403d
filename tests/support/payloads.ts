/** The payloads that each harness sends for a neutral action, and what its answers mean. */

export const HARNESSES = ["claude", "codex", "gemini"] as const;
export type HarnessName = typeof HARNESSES[number];

export interface Tool {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const GEMINI_EVENTS: Record<string, string> = {
  "user-prompt-submit": "BeforeAgent",
  "pre-tool-use": "BeforeTool",
  "post-tool-use": "AfterTool",
  "stop": "AfterAgent",
  "pre-compact": "PreCompress",
};

export function nativeEvent(harness: HarnessName, hook: string) {
  const pascal = hook.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
  return harness === "gemini" ? GEMINI_EVENTS[hook] ?? pascal : pascal;
}

export function shellTool(harness: HarnessName, command: string): Tool {
  return { tool_name: harness === "gemini" ? "run_shell_command" : "Bash", tool_input: { command } };
}

export function writeTool(harness: HarnessName, path: string, content: string): Tool {
  if (harness !== "codex") {
    return { tool_name: harness === "claude" ? "Write" : "write_file", tool_input: { file_path: path, content } };
  }
  const added = content.replace(/\n$/, "").split("\n").map((line) => `+${line}`).join("\n");
  const command = `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch\n`;
  return { tool_name: "apply_patch", tool_input: { command } };
}

export function spawnTool(harness: HarnessName, message: string, type: string): Tool {
  if (harness === "codex") return { tool_name: "spawn_agent", tool_input: { message, agent_type: type } };
  if (harness === "gemini") return { tool_name: "invoke_agent", tool_input: { agent_name: type, prompt: message } };
  return { tool_name: "Agent", tool_input: { description: "Help", prompt: message, subagent_type: type } };
}

export function questionTool(harness: HarnessName, question: string, answer: string) {
  const tool_input = { questions: [{ id: "q", question, header: "Choice", options: [{ label: answer }] }] };
  const [tool_name, tool_response] = ({
    claude: ["AskUserQuestion", { answers: { [question]: answer } }],
    codex: ["request_user_input", JSON.stringify({ answers: { q: { answers: [answer] } } })],
    gemini: ["ask_user", { llmContent: JSON.stringify({ answers: { 0: answer } }) }],
  } as const)[harness];
  return { tool_name, tool_input, tool_response };
}

export function toolResponse(harness: HarnessName, output: string) {
  return { claude: { stdout: output, stderr: "" }, codex: output, gemini: { llmContent: output } }[harness];
}

/** A hook's output in neutral terms. Each text is "" when absent. */
export function readAnswer(stdout: string) {
  const json = stdout.trim() ? JSON.parse(stdout) : undefined;
  const specific = json?.hookSpecificOutput ?? {};
  return {
    json,
    /** Why the call was refused, or the agent sent back. */
    refusal:
      (specific.permissionDecision === "deny" ? specific.permissionDecisionReason : json?.reason ?? "") as string,
    /** Why the user is asked. */
    ask: (specific.permissionDecision === "ask" ? specific.permissionDecisionReason : "") as string,
    context: (specific.additionalContext ?? "") as string,
    notice: (json?.systemMessage ?? "") as string,
    input: specific.updatedInput ?? specific.tool_input,
  };
}
