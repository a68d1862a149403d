/** A scratch home and repository in which the built executables run, with an emptied environment. */
import { assertEquals } from "@std/assert";
import { dirname, join, resolve } from "@std/path/posix";
import {
  asCopilotSends,
  HARNESSES,
  type HarnessName,
  nativeEvent,
  readAnswer,
  shellTool,
  spawnTool,
  type Tool,
  toolResponse,
  writeTool,
} from "./payloads.ts";
import { inScratch, makeRepository, REPOSITORY, writeFiles } from "./scratch.ts";

export const DIST = Deno.env.get("BELAY_DIST") ?? join(REPOSITORY, "dist");

export interface RunOptions {
  cwd?: string;
  /** `undefined` unsets a variable. */
  env?: Record<string, string | undefined>;
  stdin?: string | Uint8Array;
}

export class World {
  home: string;
  project: string;
  env: Record<string, string>;

  constructor(readonly folder: string) {
    this.home = join(folder, "home");
    this.project = join(this.home, "project");
    this.env = { HOME: this.home, PATH: Deno.env.get("PATH")!, GIT_CONFIG_NOSYSTEM: "1", BELAY_BIN: "belay" };
  }

  write(files: Record<string, string>) {
    writeFiles(this.project, files);
  }

  read(name: string) {
    return Deno.readTextFileSync(resolve(this.project, name));
  }

  spawn(program: string, args: string[], { cwd = ".", env = {} }: RunOptions = {}) {
    const variables = Object.entries({ ...this.env, ...env }).filter(([, value]) => value !== undefined);
    return new Deno.Command(program, {
      args,
      cwd: resolve(this.project, cwd),
      env: Object.fromEntries(variables) as Record<string, string>,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  async run(program: string, args: string[], options: RunOptions = {}) {
    const child = this.spawn(program, args, options);
    // A program may end without reading its input.
    const feeding = new Blob([(options.stdin ?? "") as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, ...output } = await child.output();
    await feeding;
    const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
    return {
      code,
      stdout: stdout!,
      stderr: stderr!,
      text: stdout! + stderr!,
      get json() {
        return JSON.parse(stdout!);
      },
    };
  }

  /** The CLI in a plain terminal. */
  belay(args: string[], options: RunOptions = {}) {
    return this.run(join(DIST, "belay"), args, options);
  }

  /** A session that no hook has seen yet. */
  agent(harness: HarnessName = "claude", id: string = crypto.randomUUID()) {
    return new Agent(this, harness, id);
  }

  /** A session whose start hook has run. */
  async started(harness: HarnessName = "claude", id?: string) {
    const agent = this.agent(harness, id);
    await agent.hook("session-start", { source: "startup" });
    return agent;
  }
}

/** Plays a harness: sends its payloads to the hooks, and runs the CLI as its shell would. */
export class Agent {
  transcript: string;

  constructor(readonly world: World, readonly harness: HarnessName, readonly id: string, readonly marks = {}) {
    this.transcript = join(world.folder, "transcripts", `${encodeURIComponent(id)}.jsonl`);
  }

  payload(hook: string, fields: object = {}) {
    const common = { session_id: this.id, transcript_path: this.transcript, cwd: this.world.project };
    const payload = { ...common, hook_event_name: nativeEvent(this.harness, hook), ...this.marks, ...fields };
    return this.harness === "copilot" ? asCopilotSends(payload) : payload;
  }

  async hook(hook: string, fields: object = {}, options: RunOptions = {}) {
    const stdin = JSON.stringify(this.payload(hook, fields));
    const result = await this.world.run(join(DIST, `belay-${hook}`), ["--harness", this.harness], {
      stdin,
      ...options,
    });
    assertEquals([result.code, result.stderr], [0, ""]);
    return readAnswer(result.stdout);
  }

  /** The variables that the harness gives the agent's commands. */
  get shellEnv(): Record<string, string> {
    return {
      claude: { CLAUDE_CODE_SESSION_ID: this.id },
      codex: { CODEX_SESSION_ID: this.id, CODEX_THREAD_ID: (this.marks as { agent_id?: string }).agent_id ?? this.id },
      gemini: { GEMINI_CLI: "1", BELAY_SESSION: this.id },
      copilot: "agent_id" in this.marks
        ? { COPILOT_AGENT_SESSION_ID: crypto.randomUUID(), BELAY_SESSION: this.id }
        : { COPILOT_AGENT_SESSION_ID: this.id },
    }[this.harness] as Record<string, string>;
  }

  /** The CLI in the agent's shell. No hook fires. */
  belay(args: string[], options: RunOptions = {}) {
    return this.world.belay(args, { ...options, env: { ...this.shellEnv, ...options.env } });
  }

  async status() {
    return (await this.belay(["status", "--json"])).json;
  }

  prompt(prompt: string) {
    return this.hook("user-prompt-submit", { prompt });
  }

  stop(fields: object = {}) {
    return this.hook("stop", { stop_hook_active: false, last_assistant_message: "Done.", ...fields });
  }

  before(tool: Tool) {
    return this.hook("pre-tool-use", tool);
  }

  after(tool: Tool, output = "") {
    return this.hook("post-tool-use", { tool_response: toolResponse(this.harness, output), ...tool });
  }

  /** Asks the hook about a command. The command is payload text and never runs. */
  beforeShell(command: string) {
    return this.before(shellTool(this.harness, command));
  }

  afterShell(command: string, output = "") {
    return this.after(shellTool(this.harness, command), output);
  }

  /** Writes a project file between its two hooks, unless the first objects. Gives the first one's answer. */
  async edit(name: string, content: string) {
    const tool = writeTool(this.harness, resolve(this.world.project, name), content);
    const answer = await this.before(tool);
    if (answer.refusal || answer.ask) return answer;
    this.world.write({ [name]: content });
    await this.after(tool);
    return answer;
  }

  record(...entries: object[]) {
    Deno.mkdirSync(dirname(this.transcript), { recursive: true });
    Deno.writeTextFileSync(this.transcript, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""), {
      append: true,
    });
  }

  /** Starts a subagent. `finish` ends it with a report and gives the hook's answer. */
  async subagent(type = "general-purpose") {
    const tool = spawnTool(this.harness, `Help as ${type}.`, type);
    const isGemini = this.harness === "gemini";
    const marks = isGemini ? {} : { agent_id: crypto.randomUUID(), agent_type: type };
    const child = new Agent(this.world, this.harness, this.id, marks);
    const started = await (isGemini ? this.before(tool) : child.hook("subagent-start"));
    const finish = async (report: string) => {
      const answer =
        await (isGemini
          ? child.before({ tool_name: "complete_task", tool_input: { result: { response: report } } })
          : child.hook("subagent-stop", { last_assistant_message: report, stop_hook_active: false }));
      return { ...answer, parent: answer.refusal ? undefined : await this.after(tool, report) };
    };
    return Object.assign(child, { briefing: (started.context || started.input?.prompt || "") as string, finish });
  }
}

/** Runs `body` in a new world whose project is a repository with `files` committed. */
export function inWorld(files: Record<string, string>, body: (world: World) => unknown) {
  return inScratch((folder) => {
    const world = new World(folder);
    makeRepository(world.project, files);
    return body(world);
  });
}

/** One test for each harness, with a session that has started. */
export function testEachHarness(name: string, files: Record<string, string>, body: (agent: Agent) => unknown) {
  for (const harness of HARNESSES) {
    Deno.test(`${name} (${harness})`, () => inWorld(files, async (world) => body(await world.started(harness))));
  }
}
