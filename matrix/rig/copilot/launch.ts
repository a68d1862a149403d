import { join } from "@std/path/posix";
import type { Json, Launch, PromptOptions, Running } from "../driver.ts";
import { MATRIX_CACHE } from "../folders.ts";
import { CONTEXT_TOKENS } from "./api.ts";
import { launchPrintMode } from "./print.ts";
import { startServer } from "./server.ts";

/** The fields that the rig reads, of all the session's events. */
interface SessionEvent {
  type: string;
  /** Set on a subagent's. */
  agentId?: string;
  data: {
    message?: string;
    requestId?: string;
    toolCallId?: string;
    elicitationSource?: string;
    permissionRequest?: {
      kind: string;
      hookMessage?: string;
      toolName?: string;
      toolArgs?: unknown;
      fullCommandText?: string;
    };
    requestedSchema?: { properties: Record<string, { enum?: string[] }> };
  };
}

/** The variables that point Copilot CLI at a scripted model, and keep it off the network. */
function offlineVariables(modelUrl: string): Record<string, string> {
  return {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_MODEL: "scripted",
    COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
    // It would unpack itself into every scratch home.
    COPILOT_PKG_CACHE_HOME: join(MATRIX_CACHE, "copilot"),
  };
}

/** The arguments that open a session as a script would. */
export const PRINT_MODE = ["--allow-all", "-p"];

export function launchCopilot(launch: Launch): Running | Promise<Running> {
  const offline = { ...launch, env: { ...offlineVariables(launch.modelUrl), ...launch.env } };
  return launch.args.includes("-p") ? launchPrintMode(offline) : launchServer(offline);
}

/** Copilot CLI with one session, whose user lets every tool run that no hook asks about. */
async function launchServer({ cwd, env, modelUrl, screen, args, asksForCommands }: Launch): Promise<Running> {
  const sessionId = crypto.randomUUID();
  let turn: PromptOptions = {};
  const server = startServer(args, { cwd, env }, {
    hear(method, params) {
      if (method === "exitPlanMode.request") return { approved: Boolean(turn.approve), selectedAction: "interactive" };
      if (method === "session.event") hear((params as { event: SessionEvent }).event);
    },
    log: screen.log,
  });
  server.exited.then((code) => screen.crash(new Error(`Copilot CLI exited with ${code}.`)));
  const call = (method: string, params: Json = {}) => server.call(`session.${method}`, { sessionId, ...params });

  function hear({ type, agentId, data }: SessionEvent): void {
    const reply = (method: string, result: Json) =>
      void call(method, { requestId: data.requestId, result }).catch(screen.crash);
    if (type === "assistant.idle" && !agentId) screen.endTurn();
    if (type === "hook.progress") screen.show(rendered(data.message!));
    if (type === "session.warning") screen.show(data.message!);
    if (type === "session.error") screen.log(data.message!);
    if (type === "permission.requested") reply("permissions.handlePendingPermissionRequest", decide(data));
    if (type === "elicitation.requested") reply("ui.handlePendingElicitation", fillIn(data));
  }

  function decide({ permissionRequest }: SessionEvent["data"]): Json {
    const { kind, toolName, toolArgs, hookMessage, fullCommandText } = permissionRequest!;
    const isAsked = kind === "hook" || (kind === "shell" && asksForCommands);
    if (!isAsked) return { kind: "approve-once" };
    screen.askPermission(fullCommandText ?? `${toolName} ${JSON.stringify(toolArgs)} ${hookMessage}`);
    if (turn.approve) return { kind: "approve-once" };
    // A refusal without words ends the turn.
    return kind === "shell" ? { kind: "reject", feedback: "The user said no." } : { kind: "reject" };
  }

  function fillIn({ message, requestedSchema, elicitationSource }: SessionEvent["data"]): Json {
    if (elicitationSource) {
      screen.askPermission(message!);
      return turn.approve ? { action: "accept", content: { allow: true } } : { action: "decline" };
    }
    const firstOptions = Object.entries(requestedSchema!.properties).map(([name, field]) => [name, field.enum?.[0]]);
    return { action: "accept", content: Object.fromEntries(firstOptions) };
  }

  await call("create", {
    workingDirectory: cwd,
    model: env.COPILOT_MODEL,
    provider: { type: "openai", baseUrl: `${modelUrl}/v1`, maxPromptTokens: CONTEXT_TOKENS },
    streaming: true,
    // These make the session like one in the terminal.
    enableConfigDiscovery: true,
    manageScheduleEnabled: true,
    askUserVariant: "elicitation",
    requestElicitation: true,
    requestExitPlanMode: true,
    requestPermission: true,
  });
  return {
    id: () => sessionId,
    async prompt(prompt, options) {
      turn = options;
      if (options.planMode) await call("mode.set", { mode: "plan" });
      const [, name, input] = /^\/(\w+) (.*)/.exec(prompt) ?? [];
      const expanded = name ? await call("commands.invoke", { name, input }) as Json : { prompt };
      await call("send", { prompt: expanded.prompt, displayPrompt: expanded.displayPrompt });
    },
    close: () => call("destroy").then(server.finish),
    kill: server.kill,
  };
}

/** The terminal renders progress as Markdown, where a backslash only keeps the next sign as it is. */
function rendered(markdown: string): string {
  return markdown.replace(/(`[^`\n]+`)|\\([^a-z\d\s])/gi, "$1$2");
}
