/** What happened in a harness, in terms that are the same for all of them. */

export const HOOK_NAMES = [
  "session-start",
  "user-prompt-submit",
  "pre-tool-use",
  "post-tool-use",
  "subagent-start",
  "subagent-stop",
  "stop",
  "pre-compact",
  "post-compact",
  "session-end",
] as const;

export type HookName = typeof HOOK_NAMES[number];

/** Who acted. A child carries its parent's session id. `unknown` is a harness's own background agent, or unclear. */
export type Actor = { role: "root" } | { role: "child"; id: string; type?: string } | { role: "unknown" };

export interface Question {
  text: string;
  /** Its short label. */
  header?: string;
  answer?: string;
}

/** What a tool call asks for. */
export type ToolAction =
  /** The command is in POSIX syntax, unless `dialect` says otherwise. */
  | { kind: "shell"; command: string; dialect?: "powershell" }
  /** `path` is absolute; `before` is the text that `text` replaces, unless the whole file is written. */
  | { kind: "edit"; path: string; text: string; before?: string }
  | { kind: "patch"; patch: string }
  | { kind: "read"; path: string }
  /** `message` is absent where the harness encrypts it. */
  | { kind: "spawn"; message?: string; agentType?: string; label?: string; model?: string; takesModel: boolean }
  /** After the call, each question holds its answer. */
  | { kind: "question"; questions: Question[]; blocking: boolean }
  | { kind: "goal"; verb: "create" | "complete" | "other"; objective?: string; tokenBudget?: number }
  /** `owner` is the session that the call asks the job to belong to. */
  | {
    kind: "schedule";
    verb: "view" | "create" | "update" | "delete" | "unknown";
    id?: string;
    prompt?: string;
    owner?: string;
  }
  | { kind: "memory-note" }
  | { kind: "plan-approval" }
  | { kind: "worktree-removal" }
  | { kind: "other" };

export type ToolCall = ToolAction & {
  /** The harness's own name and input. */
  name: string;
  input: Record<string, unknown>;
  /** The folder that relative paths in the call start from. */
  cwd: string;
  id?: string;
  /** The call that this one is the second sighting of, as when a shell command turns out to be a patch. */
  parentId?: string;
  /** `server` is absent where the MCP guard has not learnt its name. */
  mcp?: { server?: string; tool: string };
};

export interface ToolResult {
  failed: boolean;
  /** How a shell command ended, if it has and the result says so. `exitCodeOf` also looks in the transcript. */
  exitCode?: number;
  /** The text of a shell command's output or of a file that was read. */
  text: string;
  /** The model was shown an image. */
  image: boolean;
  /** Whether the harness's own goal is active, where the result says. */
  goalActive?: boolean;
  /** The id of a job that the call scheduled. */
  jobId?: string;
  /** The subagent that has ended with this spawn, where the harness may not announce its end. */
  endedChild?: string;
}

interface Details {
  "session-start": { source: "startup" | "resume" | "clear" | "compact" | "fork" };
  /**
   * `fromPerson` is false for notifications, reports, continuations and scheduled prompts.
   * `setsGoal`: the prompt starts the harness's own goal.
   */
  "user-prompt-submit": { prompt: string; fromPerson: boolean; setsGoal?: boolean };
  "pre-tool-use": { call: ToolCall };
  "post-tool-use": { call: ToolCall; result: ToolResult };
  "subagent-start": Record<never, never>;
  "subagent-stop": { report: string };
  /** `cannotHold`: the harness has reached its own limit of holds, and ends the turn whatever the answer. */
  "stop": { background: BackgroundWork[]; contextWindow?: number; cannotHold?: boolean };
  "pre-compact": Record<never, never>;
  "post-compact": Record<never, never>;
  "session-end": Record<never, never>;
}

/** Something that the harness wakes the agent for: a subagent or command when it ends, a timer when it is due. */
export type BackgroundWork =
  | { kind: "agent" }
  | { kind: "command"; command: string }
  | { kind: "timer"; dueAt: number };

export interface Origin {
  session: string;
  cwd: string;
  transcript?: string;
  actor: Actor;
}

export type Event<Hook extends HookName = HookName> = { [H in Hook]: Origin & { hook: H } & Details[H] }[Hook];

export const ROOT: Actor = { role: "root" };

/** A name for an actor that is unique within its session. */
export function actorKey(actor: Actor): string {
  return actor.role === "child" ? actor.id : actor.role;
}

/** The events that follow a compaction, for a harness that sends none. */
export function compactionEvents({ session, cwd, transcript, actor }: Origin): Event[] {
  const origin = { session, cwd, transcript, actor };
  return [{ ...origin, hook: "post-compact" }, { ...origin, hook: "session-start", source: "compact" }];
}
