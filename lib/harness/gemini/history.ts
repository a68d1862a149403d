import { basename, dirname } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { readText } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import {
  filesIn,
  type History,
  type HistoryFacts,
  type RecordReader,
  type Said,
  subfolders,
} from "../parts/history.ts";
import { contentText, timeOf, withoutElement } from "../message.ts";
import { places } from "./places.ts";
import { dig, listAt, textAt } from "../payload.ts";

const projects = (env: Env) => `${places.userFolder(env)}/tmp`;

export const history: History = {
  folders: (env) => [projects(env)],
  transcripts: (env) => subfolders(projects(env)).flatMap((project) => filesIn(`${project}/chats`, /\.jsonl?$/)),
  memories: (env) => [
    ...filesIn(places.userFolder(env), /^GEMINI\.md$/),
    ...subfolders(projects(env)).flatMap((project) => filesIn(`${project}/memory`, /\.md$/)),
  ],
  isNamedFor: (path, session) => basename(path).includes(`-${session.slice(0, 8)}.json`),
  placeFacts,
  memoryFacts: (path) => basename(dirname(path)) === "memory" ? placeFacts(path) : { global: true },
  reader,
};

/** No record holds the folder. It is noted beside the chats, and in a table of all projects. */
function placeFacts(path: string): HistoryFacts {
  const project = dirname(dirname(path));
  const noted = readText(`${project}/.project_root`)?.trim();
  if (noted) return { folder: noted };
  const table = parseJsonLine(readText(`${dirname(dirname(project))}/projects.json`) ?? "");
  const slugs = Object.entries(dig(table, "projects") ?? table ?? {});
  return { folder: slugs.find(([, slug]) => slug === basename(project))?.[0] };
}

/** Compression writes its snapshot, a stock reply and the turns that it keeps all at once, under new ids. */
const REPLAY_MS = 50;

/** No record says whether a person typed it, but the terminal interface logs each prompt, and a headless run does not. */
function promptLog(transcript: string): { has(text: string): boolean } | undefined {
  const log = readText(`${dirname(dirname(transcript))}/logs.json`);
  return log === undefined ? undefined : { has: (text) => log.includes(JSON.stringify(text)) };
}

/** A hook's continuation is stored as a user message, and only its wording tells Belay's own from a person's. */
const MACHINE_TEXT = /^(?:\[Belay\]|Belay: |Belay could not |System: )/;

function reader(path: string): RecordReader {
  const log = promptLog(path);
  let snapshotAt: number | undefined;
  const readMessage = (message: unknown): Said[] => {
    const at = timeOf(message);
    const type = textAt(message, "type");
    const text = contentText(dig(message, "content"));
    if (type === "user" && text.includes("</state_snapshot>")) snapshotAt = at;
    if (at && snapshotAt && Math.abs(at - snapshotAt) < REPLAY_MS) return [];
    const id = textAt(message, "id");
    if (type === "gemini") return [{ role: "assistant", text, at, id }];
    if (type !== "user") return [];
    const displayed = contentText(dig(message, "displayContent"));
    const typed = withoutContext(displayed || text);
    const isMachine = !displayed && MACHINE_TEXT.test(typed) && !log?.has(typed);
    return isMachine ? [] : [{ role: "user", text: typed, at, id }];
  };
  return (record, facts) => {
    const change = dig(record, "$set") ?? dig(record, "$patch");
    if (change) snapshotAt = undefined;
    // Older versions write one document, which has the fields of a header and of `$set` together.
    const fields = change ?? record;
    facts.session ??= textAt(fields, "sessionId");
    facts.title = textAt(fields, "summary") ?? facts.title;
    if (textAt(fields, "kind") === "subagent") facts.child = true;
    const said = [record, ...listAt(fields, "messages")].flatMap(readMessage);
    const prompts = said.filter(({ role, text }) => role === "user" && text).map(({ text }) => text);
    // After `/clear` the log goes on under the old session's id, so the words count too.
    if (log && prompts.length > 0 && facts.headless !== false) {
      facts.headless = ![facts.session, ...prompts].some((text) => text && log.has(text));
    }
    return said;
  };
}

function withoutContext(text: string): string {
  return ["session_context", "hook_context", "state_snapshot"]
    .reduce((rest, tag) => withoutElement(tag, rest), text).trim();
}
