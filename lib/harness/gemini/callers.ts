/** Who made a call while subagents run. Each agent's calls stand in its own transcript before they run. */
import { dirname } from "@std/path/posix";
import { randomId } from "../../base/digest.ts";
import { entriesOf, statOf } from "../../base/files.ts";
import { parseJsonLine, readRange, readTail } from "../../base/lines.ts";
import type { Document } from "../../state/document.ts";
import { type Actor, type Event, ROOT } from "../event.ts";
import { dig, listAt, textAt } from "../payload.ts";
import type { GeminiNotes, OpenChild } from "./notes.ts";
import { readReport } from "./tools.ts";

const TAIL_BYTES = 1024 * 1024;
const HEAD_BYTES = 64 * 1024;
const ENDED = ["success", "error", "cancelled"];
/** Finished subagents' transcripts stay in the folder; those at work are among the last written. */
const SPARE_TRANSCRIPTS = 8;

/**
 * Without a transcript that holds the call, it is put down to the subagent that started last.
 * It may set a `transcript` in `open`, for the caller to store.
 */
export function findCaller(event: Event, open: OpenChild[]): Actor {
  const isThisCall = (recorded: unknown) => matches(recorded, event);
  const transcript = childTranscripts(event, open.length + SPARE_TRANSCRIPTS)
    .find((path) => latestCalls(path).some((recorded) => isPending(recorded) && isThisCall(recorded)));
  if (!transcript && event.transcript && latestCalls(event.transcript).some(isThisCall)) return ROOT;
  const child = (transcript && ownerOf(transcript, open)) || open.at(-1);
  return child ? { role: "child", id: child.id, type: child.type } : { role: "unknown" };
}

/** The subagent whose `invoke_agent` call has just returned. */
function findReturned(
  spawn: Spawn,
  open: OpenChild[],
): OpenChild | undefined {
  const sameType = open.filter(({ type }) => type === spawn.agentType);
  const alike = bestMatches(spawn.message ?? "", sameType);
  return alike.find(hasReported) ?? alike[0];
}

function childTranscripts({ transcript, session }: Event, limit: number): string[] {
  if (!transcript || !/^[\w-]+$/.test(session)) return [];
  const folder = `${dirname(transcript)}/${session}`;
  return entriesOf(folder)
    .map(({ name }) => ({ path: `${folder}/${name}`, written: statOf(`${folder}/${name}`)?.mtime?.getTime() ?? 0 }))
    .sort((a, b) => b.written - a.written)
    .slice(0, limit)
    .map(({ path }) => path);
}

function latestCalls(transcript: string): unknown[] {
  const line = readTail(transcript, TAIL_BYTES).lines.findLast((line) => line.includes('"toolCalls":'));
  return listAt(parseJsonLine(line ?? ""), "toolCalls");
}

function isPending(recorded: unknown): boolean {
  return !ENDED.includes(textAt(recorded, "status") ?? "");
}

function hasReported({ transcript }: OpenChild): boolean {
  return latestCalls(transcript ?? "")
    .some((recorded) => textAt(recorded, "name") === "complete_task" && textAt(recorded, "status") === "success");
}

function matches(recorded: unknown, event: Event): boolean {
  const [name, args] = [textAt(recorded, "name"), dig(recorded, "args")];
  if (event.hook === "subagent-stop") return name === "complete_task" && readReport(args) === event.report;
  if (!("call" in event) || name !== event.call.name) return false;
  return withoutSession(JSON.stringify(args ?? {})) === withoutSession(JSON.stringify(event.call.input));
}

/** The transcript keeps a command as the model wrote it, while later hooks see it with the session passed in. */
function withoutSession(text: string): string {
  return text.replace(/export BELAY_SESSION=\S+; | --session=[\w-]+/g, "");
}

/** Binds the transcript to its subagent at first sight. */
function ownerOf(transcript: string, open: OpenChild[]): OpenChild | undefined {
  const known = open.find((child) => child.transcript === transcript);
  if (known) return known;
  const [child] = bestMatches(firstPrompt(transcript), open.filter((child) => !child.transcript));
  if (child) child.transcript = transcript;
  return child;
}

function firstPrompt(transcript: string): string {
  const [, line = ""] = new TextDecoder().decode(readRange(transcript, 0, HEAD_BYTES)).split("\n", 2);
  return readReport(dig(parseJsonLine(line), "content"));
}

/**
 * The subagents that a prompt is likeliest to belong to. It may have been wrapped in the agent's template or had its
 * skill mentions repaired, so it is compared word by word.
 */
function bestMatches(prompt: string, children: OpenChild[]): OpenChild[] {
  const words = new Set(prompt.split(/\s+/));
  const scores = children.map((child) =>
    prompt.includes(child.prompt)
      ? child.prompt.length
      : -child.prompt.split(/\s+/).filter((word) => !words.has(word)).length
  );
  return children.filter((_, index) => scores[index] === Math.max(...scores));
}

/** Parallel subagents often share a long preamble. */
const PROMPT_LENGTH = 8000;

type Spawn = { message?: string; agentType?: string };

export async function openChild(event: Event, spawn: Spawn, document: Document<GeminiNotes>): Promise<Event> {
  const child = { id: randomId(), type: spawn.agentType, prompt: (spawn.message ?? "").slice(0, PROMPT_LENGTH) };
  await document.update((notes) => notes.open.push(child));
  return { ...event, hook: "subagent-start", actor: { role: "child", id: child.id, type: child.type } };
}

export async function closeChild(spawn: Spawn, document: Document<GeminiNotes>): Promise<string | undefined> {
  return await document.update((notes) => {
    const returned = findReturned(spawn, notes.open);
    notes.open = notes.open.filter((child) => child !== returned);
    return returned?.id;
  });
}
