import type { Place } from "./process.ts";

export type Json = Record<string, unknown>;

/** A request of the agent loop, as the scripted model needs it. */
export interface ModelRequest {
  actor: "root" | "child";
  model: string;
  /** The conversation in order: the text of each thing that the model is told, and `null` for each thing it said. */
  conversation: (string | null)[];
}

export interface ToolUse {
  name: string;
  /** Text, for Codex's free-form tools. */
  input: Json | string;
  namespace?: string;
}

export type Reply = ({ text: string } | ToolUse) & {
  /** Reports so many tokens in use that the harness compacts. */
  fillsContext?: boolean;
};

/** A vendor's model API. */
export interface Api {
  /** Reads a request. Those that the harness makes for itself, such as for a title or summary, get a stock answer. */
  read(request: Request): Promise<ModelRequest | { stock: Response; compaction?: boolean }>;
  answer(reply: Reply): Response;
}

/** Makes one tool call, and gives what the model is told next. */
export type Call = (use: ToolUse) => Promise<string>;

export interface Spawn {
  prompt: string;
  /** An agent type that this harness knows. Codex's code mode has none, and ignores it. */
  type?: string;
}

/** The neutral steps in one harness's tools. Paths are absolute. */
export interface Tools {
  shell(call: Call, command: string): Promise<string>;
  read(call: Call, path: string): Promise<string>;
  write(call: Call, path: string, content: string): Promise<string>;
  edit(call: Call, path: string, before: string, after: string): Promise<string>;
  /** Lasts until the subagent has ended. */
  spawn(call: Call, spawn: Spawn): Promise<string>;
  ask(call: Call, question: string, options: string[], header: string): Promise<string>;
  mcp(call: Call, server: string, tool: string, input: Json): Promise<string>;
  native(call: Call, use: ToolUse): Promise<string>;
  /** How a subagent of that type hands in its report. */
  report(text: string, type?: string): Reply;
}

export interface PromptOptions {
  /** The turn starts in the harness's own plan mode. */
  planMode?: boolean;
  /** The user's answer to permission prompts in this turn: no, unless this is set. */
  approve?: boolean;
}

/** What a harness's user interface would tell the user, or ask. */
export interface Screen {
  show(text: string): void;
  askPermission(text: string): void;
  /** Output that only helps to explain a failure. */
  log(text: string): void;
  endTurn(): void;
  crash(error: Error): void;
}

export interface Launch extends Place {
  modelUrl: string;
  screen: Screen;
  /** More arguments for the harness. */
  args: string[];
  /** The commands of the scenario's own hooks. */
  addedHooks: readonly string[];
  /** The harness runs a shell command only if its own rules allow it. Edits still need no answer. */
  asksForCommands: boolean;
}

/** A harness with one session open. */
export interface Running {
  id(): string;
  /** Starts a turn, whose end is told to the screen. */
  prompt(text: string, options: PromptOptions): void | Promise<void>;
  /** Leaves as a user would, so that the session's end hooks run. */
  close(): Promise<unknown>;
  kill(): Promise<unknown>;
}

/** All that the rig knows of one column. */
export interface Driver {
  api: Api;
  tools: Tools;
  launch(launch: Launch): Running | Promise<Running>;
}

/** The summary that the scripted model writes for any compaction. */
export const SUMMARY = "The earlier conversation was about work on this project.";

/** A server-sent event stream. */
export function eventStream(events: (Json & { type?: string })[]): Response {
  const frames = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  );
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

export const uniqueId = (prefix: string): string => `${prefix}_${crypto.randomUUID().replaceAll("-", "")}`;
