import type { Env } from "../../base/env.ts";
import { filesIn, type History, type HistoryFacts, type Said } from "../parts/history.ts";
import { contentText, timeOf } from "../message.ts";
import { places } from "./places.ts";
import { dig, textAt } from "../payload.ts";

const rolloutFolders = (env: Env) =>
  ["sessions", "archived_sessions"].map((name) => `${places.userFolder(env)}/${name}`);
const memoryFolder = (env: Env) => `${places.userFolder(env)}/memories`;

export const history: History = {
  folders: (env) => [...rolloutFolders(env), memoryFolder(env)],
  transcripts: (env) => rolloutFolders(env).flatMap((folder) => filesIn(folder, /^rollout-.*\.jsonl(?:\.zst)?$/, 3)),
  // `raw_memories.md` repeats the summaries of all projects in one file, which no exclusion could tell apart.
  memories: (env) => filesIn(memoryFolder(env), /^(?!raw_memories\.md$).*\.md$/, 3),
  isNamedFor: (path, session) => path.replace(/\.zst$/, "").endsWith(`-${session}.jsonl`),
  placeFacts: () => ({}),
  memoryFacts,
  reader: () => readRecord,
};

/** A rollout summary opens with `key: value` lines, and its first heading serves as the thread's title. */
function memoryFacts(path: string, text: string): HistoryFacts {
  if (!path.includes("/rollout_summaries/")) return { global: true };
  const field = (key: string) => new RegExp(`^${key}: *(\\S.*)`, "m").exec(text)?.[1]?.trim();
  const title = /^#+ +(.+)/m.exec(text) ?? /^(?![a-z_]+: )(\w.*)/m.exec(text);
  return { session: field("thread_id"), folder: field("cwd"), title: title?.[1] };
}

function readRecord(record: unknown, facts: HistoryFacts): Said[] {
  const type = textAt(record, "type");
  const payload = dig(record, "payload");
  // A child repeats its parent's `session_meta` after its own.
  if (type === "session_meta" && !facts.session) Object.assign(facts, threadFacts(payload));
  // User-role `response_item`s hold injected text too, so only the events count.
  const message = type === "event_msg" ? readEvent(payload) : undefined;
  if (!message?.text || message.role === "user" && HARNESS_TEXT.test(message.text)) return [];
  return [{ role: message.role, text: message.text, at: timeOf(record) }];
}

function threadFacts(meta: unknown): HistoryFacts {
  const child = textAt(meta, "thread_source") === "subagent" ||
    Boolean(dig(meta, "parent_thread_id") ?? dig(meta, "source", "subagent") ?? dig(meta, "source", "internal"));
  const headless = textAt(meta, "source") === "exec";
  return { session: textAt(meta, "id"), folder: textAt(meta, "cwd"), child, headless };
}

const HARNESS_TEXT =
  /^\s*<(?:hook_prompt|codex_internal_context|subagent_notification|heartbeat|environment_context)\b/;

function readEvent(event: unknown): { role: Said["role"]; text?: string } | undefined {
  const type = textAt(event, "type");
  switch (type === "item_completed" ? textAt(event, "item", "type") : type) {
    case "UserMessage":
      return { role: "user", text: contentText(dig(event, "item", "content")) };
    case "AgentMessage":
      return { role: "assistant", text: contentText(dig(event, "item", "content")) };
    case "user_message":
      return { role: "user", text: textAt(event, "message") };
    case "agent_message":
      return { role: "assistant", text: textAt(event, "message") };
    case "task_complete":
      return { role: "assistant", text: textAt(event, "last_agent_message") };
  }
}
