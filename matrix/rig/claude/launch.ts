import type { Json, Launch, PromptOptions, Running } from "../driver.ts";
import { harnessCommand } from "../harnesses.ts";
import { start } from "../process.ts";

/** An MCP server's question to the user. */
interface Elicitation {
  subtype: "elicitation";
  message: string;
}

interface PermissionRequest {
  subtype: "can_use_tool";
  tool_name: string;
  input: Json & { questions?: { question: string; options: { label: string }[] }[] };
  decision_reason?: string;
}

type Message =
  | { type: "result"; is_error: boolean; result?: string }
  | { type: "control_request"; request_id: string; request: PermissionRequest | Elicitation }
  | { type: "system"; subtype: string; content?: string; outcome?: string; output?: string; hook_name?: string };

const STREAMING = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];

/** Claude Code in print mode: one process for the session, which sends its permission prompts to the rig. */
export function launchClaude({ cwd, env, modelUrl, screen, args }: Launch): Running {
  const id = crypto.randomUUID();
  let turn: PromptOptions = {};
  const flags = ["--include-hook-events", "--permission-prompt-tool", "stdio", "--session-id", id];
  const offline = {
    ANTHROPIC_API_KEY: "scripted",
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    CLAUDE_CODE_TMPDIR: env.TMPDIR!,
    XDG_RUNTIME_DIR: env.TMPDIR!,
  };
  const argv = [...harnessCommand("claude"), "-p", ...STREAMING, ...flags, "--permission-mode", "default", ...args];
  const child = start(argv, { cwd, env: { ...env, ...offline } }, {
    stdout: (line) => line.startsWith("{") ? hear(JSON.parse(line)) : screen.log(line),
    stderr: screen.log,
  });
  child.exited.then((code) => screen.crash(new Error(`Claude Code exited with ${code}.`)));
  const send = (message: Json) => child.write(`${JSON.stringify(message)}\n`);

  function hear(message: Message) {
    if (message.type === "result") {
      if (message.is_error) screen.log(`The turn failed: ${message.result}`);
      screen.endTurn();
    } else if (message.type === "control_request") {
      const { request, request_id } = message;
      const answer = request.subtype === "elicitation" ? fillIn(request) : decide(request);
      const response = { subtype: "success", request_id, response: answer };
      send({ type: "control_response", response });
    } else if (message.type === "system") {
      if (message.subtype === "informational" && message.content) screen.show(message.content);
      if (message.outcome === "error") screen.show(`${message.hook_name} hook failed: ${message.output}`);
    }
  }

  function fillIn({ message }: Elicitation): Json {
    screen.askPermission(message);
    return turn.approve ? { action: "accept", content: { allow: true } } : { action: "decline" };
  }

  function decide({ tool_name, input, decision_reason }: PermissionRequest): Json {
    if (input.questions) {
      const answers = Object.fromEntries(input.questions.map(({ question, options }) => [question, options[0]?.label]));
      return { behavior: "allow", updatedInput: { ...input, answers } };
    }
    screen.askPermission(`${tool_name} ${JSON.stringify(input)} ${decision_reason ?? ""}`);
    return turn.approve
      ? { behavior: "allow", updatedInput: input }
      : { behavior: "deny", message: "The user said no." };
  }

  return {
    id: () => id,
    prompt(content, options) {
      turn = options;
      const request = { subtype: "set_permission_mode", mode: "plan" };
      if (options.planMode) send({ type: "control_request", request_id: crypto.randomUUID(), request });
      send({ type: "user", message: { role: "user", content } });
    },
    close: child.finish,
    kill: child.kill,
  };
}
