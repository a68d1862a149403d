/** What the payload formats have in common. */
import { resolve } from "@std/path/posix";
import { BelayError } from "../base/errors.ts";
import { type Event, type Origin, ROOT } from "./event.ts";

/** A value nested in a tool's input or result, whose shapes vary too much for a schema. */
export function dig(value: unknown, ...path: (string | number)[]): unknown {
  let inner = value;
  for (const key of path) inner = (inner as Record<string | number, unknown> | null | undefined)?.[key];
  return inner;
}

export function textAt(value: unknown, ...path: (string | number)[]): string | undefined {
  const found = dig(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const found = dig(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** A field without which the event cannot be judged. `value` is the payload, or its part that `prefix` names. */
export function requiredText(value: unknown, key: string, prefix = "tool_input."): string {
  const text = textAt(value, key);
  if (text === undefined) throw new BelayError(`the payload's ${prefix}${key} is not text`);
  return text;
}

const field = (payload: unknown, key: string) => requiredText(payload, key, "");

export function readOrigin(payload: unknown): { nativeEvent: string; origin: Origin } {
  const session = field(payload, "session_id");
  const cwd = field(payload, "cwd");
  if (!session) throw new BelayError("the payload's session_id is empty");
  if (!cwd.startsWith("/")) throw new BelayError("the payload's cwd is not an absolute path");
  // An optional field of the wrong type must not switch the guards off, nor make a child pass for the root.
  const child = dig(payload, "agent_id");
  return {
    nativeEvent: field(payload, "hook_event_name"),
    origin: {
      session,
      cwd: resolve("/", cwd),
      transcript: textAt(payload, "transcript_path") || undefined,
      actor: child
        ? { role: "child", id: textAt(child) ?? JSON.stringify(child), type: textAt(payload, "agent_type") }
        : ROOT,
    },
  };
}

export function readTool(payload: unknown): { name: string; input: Record<string, unknown>; id?: string } {
  const input = dig(payload, "tool_input") ?? {};
  if (typeof input !== "object") throw new BelayError("the payload's tool_input is not an object");
  return {
    name: field(payload, "tool_name"),
    input: { ...input },
    id: textAt(payload, "tool_use_id"),
  };
}

/** `machine` matches the start of the prompts that the harness itself writes. */
export function readPromptEvent(origin: Origin, payload: unknown, machine?: RegExp): Event<"user-prompt-submit"> {
  const prompt = field(payload, "prompt");
  const fromPerson = origin.actor.role === "root" && !machine?.test(prompt);
  return { ...origin, hook: "user-prompt-submit", prompt, fromPerson };
}

export function readSessionStart(origin: Origin, payload: unknown): Event<"session-start"> {
  const sources = ["resume", "clear", "compact", "fork"] as const;
  const source = sources.find((name) => name === textAt(payload, "source")) ?? "startup";
  return { ...origin, hook: "session-start", source };
}

/** The server and tool in a name of the form `mcp__<server>__<tool>`. */
export function splitMcpName(name: string): { server: string; tool: string } | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return server && tool ? { server, tool } : undefined;
}

/** `fields` without its empty ones, or `undefined` if none is left: a `null` or a stray `{}` can void an answer. */
export function present(fields: Record<string, unknown>): object | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return entries.length ? Object.fromEntries(entries) : undefined;
}
