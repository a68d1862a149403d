import type { Json, Launch, PromptOptions, Running } from "../driver.ts";
import { COMPACTION_LIMIT } from "./api.ts";
import { type AppServer, startAppServer } from "./app_server.ts";

/** The fields that the rig reads, of all the server's notifications and requests. */
interface Params {
  threadId?: string;
  run?: { eventName: string; status: string; entries: { kind: string; text: string }[] };
  questions?: { id: string; options: { label: string }[] }[];
  error?: { message: string };
  command?: string;
  reason?: string;
}

interface Hook {
  key: string;
  command: string;
  currentHash: string;
}

/** Codex with one thread, in the sandbox that it picks for a trusted project. */
export async function launchCodex(launch: Launch, model?: string): Promise<Running> {
  const { cwd, env, screen } = launch;
  let turn: PromptOptions = {};
  let threadId = "";
  const args = [...overrides(launch.modelUrl).flatMap((setting) => ["-c", setting]), ...launch.args];
  const server = await startAppServer(args, { cwd, env }, {
    hear: (method, params) => hear(method, params as Params),
    log: screen.log,
  });
  server.exited.then((code) => screen.crash(new Error(`Codex exited with ${code}.`)));

  function hear(method: string, params: Params): Json | undefined {
    if (method === "turn/completed" && params.threadId === threadId) screen.endTurn();
    if (method === "error") screen.log(`${params.error?.message}`);
    if (method === "hook/completed") {
      for (const { kind, text } of params.run!.entries) if (kind !== "context") screen.show(text);
    }
    if (params.questions) {
      const answers = params.questions.map(({ id, options }) => [id, { answers: [options[0]?.label] }]);
      return { answers: Object.fromEntries(answers) };
    }
    if (!method.endsWith("/requestApproval")) return undefined;
    screen.askPermission(`${params.command ?? method} ${params.reason ?? ""}`);
    return { decision: turn.approve ? "accept" : "decline" };
  }

  await trustHooks(server, cwd, launch.addedHooks);
  const started = await server.call<{ thread: { id: string }; model: string }>("thread/start", { cwd, model });
  threadId = started.thread.id;
  return {
    id: () => threadId,
    async prompt(text, options) {
      const switches = Boolean(options.planMode) !== Boolean(turn.planMode);
      const collaborationMode = { mode: options.planMode ? "plan" : "default", settings: { model: started.model } };
      turn = options;
      await server.call("turn/start", {
        threadId,
        input: [{ type: "text", text }],
        ...switches && { collaborationMode },
      });
    },
    close: server.finish,
    kill: server.kill,
  };
}

/** Given as flags, so that `config.toml` holds only what a user and the installer wrote. */
function overrides(modelUrl: string): string[] {
  const provider = `name="scripted", base_url="${modelUrl}/v1", wire_api="responses"`;
  return [
    'model_provider="scripted"',
    `model_providers.scripted={${provider}, request_max_retries=0, stream_max_retries=0}`,
    `model_auto_compact_token_limit=${COMPACTION_LIMIT}`,
    "analytics.enabled=false",
    "features.default_mode_request_user_input=true",
    "suppress_unstable_features_warning=true",
  ];
}

/** Approves a scenario's own hooks as a user would. Belay's must have been trusted by its installer. */
async function trustHooks(server: AppServer, cwd: string, commands: readonly string[]): Promise<void> {
  if (commands.length === 0) return;
  const { data } = await server.call<{ data: { hooks: Hook[] }[] }>("hooks/list", { cwds: [cwd] });
  const added = data.flatMap(({ hooks }) => hooks).filter((hook) =>
    commands.some((own) => hook.command.startsWith(own))
  );
  const value = Object.fromEntries(added.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
  const edits = [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }];
  await server.call("config/batchWrite", { edits, reloadUserConfig: true });
}
