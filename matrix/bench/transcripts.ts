/** Writes a synthetic history of all three harnesses into a scratch home, the same for the same options. */
import { dirname } from "@std/path/posix";

export interface HistoryOptions {
  home: string;
  /** Sessions are dealt out to these in turn. */
  folders: string[];
  sessions: number;
  /** In all, roughly. A few sessions are many times the size of the others. */
  bytes: number;
  /** How much of that is conversation. The rest is tool calls and their output, as in real transcripts. */
  spokenShare?: number;
}

/** Words to search for: said once in the oldest session, and said in nearly every passage. */
export const RARE_WORDS = ["quokka", "lantern"];
export const COMMON_WORDS = ["test", "cache"];

interface Conversation {
  id: string;
  folder: string;
  at: string;
  turns: { request: string; output: string; reply: string }[];
}

const OUTPUT_BYTES = 8000;
const FREQUENT = "the to a of and in is it that for test file with this cache error should function change build".split(
  " ",
);
const SYLLABLES = "ba co de fi gu ha jo ke li mo nu pa re si to vu wa xe yo zu an er in ol ut".split(" ");

export function writeHistory({ home, folders, sessions, bytes, spokenShare = 0.05 }: HistoryOptions): void {
  const random = seeded(1);
  const prose = proseWriter(random);
  const output = prose(OUTPUT_BYTES * (1 - spokenShare));
  for (let index = 0; index < sessions; index++) {
    const size = bytes / sessions * (index % 20 === 19 ? 10.5 : 0.5);
    const turns = Array.from({ length: Math.max(1, Math.round(size / (OUTPUT_BYTES + 800))) }, (_, turn) => ({
      request: prose(OUTPUT_BYTES * spokenShare * 0.2) + (index + turn === 0 ? ` ${RARE_WORDS.join(" ")}` : ""),
      output,
      reply: prose(OUTPUT_BYTES * spokenShare * 0.8),
    }));
    const id = `${index.toString(16).padStart(8, "0")}-0000-4000-8000-000000000000`;
    const at = new Date(Date.UTC(2026, 0, 1) + index * 1_800_000).toISOString();
    const folder = folders[Math.floor(index / 3) % folders.length] ?? home;
    const files = [claudeFiles, codexFiles, geminiFiles][index % 3]!({ id, folder, at, turns });
    for (const [name, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(`${home}/${name}`), { recursive: true });
      Deno.writeTextFileSync(`${home}/${name}`, content);
    }
  }
}

function seeded(seed: number): () => number {
  return () => (seed = seed * 48271 % 0x7fffffff) / 0x7fffffff;
}

/** Text whose words follow Zipf's law over a vocabulary of 50,000. */
function proseWriter(random: () => number): (characters: number) => string {
  const spell = (rank: number) => [...rank.toString(25)].map((digit) => SYLLABLES[parseInt(digit, 25)]).join("");
  const vocabulary = Array.from({ length: 50_000 }, (_, rank) => FREQUENT[rank] ?? spell(rank * 7));
  return (characters) => {
    const words: string[] = [];
    for (let length = 0; length < characters; length += (words.at(-1)?.length ?? 0) + 1) {
      words.push(vocabulary[Math.floor(vocabulary.length ** random()) - 1] ?? "");
    }
    return words.join(" ");
  };
}

const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const slugOf = (folder: string) => folder.replace(/[^A-Za-z0-9]/g, "-");

function claudeFiles({ id, folder, at, turns }: Conversation): Record<string, string> {
  const row = (type: string, content: unknown, more = {}) => {
    const message = { role: type, content };
    return { isSidechain: false, type, message, ...more, timestamp: at, cwd: folder, sessionId: id };
  };
  const records = turns.flatMap(({ request, output, reply }) => [
    row("user", request, { turnOrigin: "human" }),
    row("user", [{ type: "tool_result", content: output }]),
    row("assistant", [{ type: "text", text: reply }]),
  ]);
  const title = { type: "ai-title", aiTitle: turns[0]?.request.slice(0, 40) };
  return { [`.claude/projects/${slugOf(folder)}/${id}.jsonl`]: jsonLines([...records, title]) };
}

function codexFiles({ id, folder, at, turns }: Conversation): Record<string, string> {
  const item = (item: object) => ({ timestamp: at, type: "event_msg", payload: { type: "item_completed", item } });
  const records = turns.flatMap(({ request, output, reply }) => [
    item({ type: "UserMessage", content: [{ type: "text", text: request }] }),
    item({ type: "CommandExecution", aggregated_output: output, exit_code: 0 }),
    item({ type: "AgentMessage", content: [{ type: "Text", text: reply }] }),
  ]);
  const meta = { timestamp: at, type: "session_meta", payload: { session_id: id, id, cwd: folder, source: "cli" } };
  const name = `${at.slice(0, 10).replaceAll("-", "/")}/rollout-${at.slice(0, 19).replaceAll(":", "-")}-${id}.jsonl`;
  return { [`.codex/sessions/${name}`]: jsonLines([meta, ...records]) };
}

function geminiFiles({ id, folder, at, turns }: Conversation): Record<string, string> {
  const records = turns.flatMap(({ request, output, reply }, turn) => [
    { id: `u${turn}`, timestamp: at, type: "user", content: [{ text: request }] },
    { id: `t${turn}`, timestamp: at, type: "user", content: [{ functionResponse: { response: { output } } }] },
    { id: `g${turn}`, timestamp: at, type: "gemini", content: reply },
    { $set: { lastUpdated: at } },
  ]);
  const project = `.gemini/tmp/${slugOf(folder).slice(1)}`;
  const name = `session-${at.slice(0, 16).replace(":", "-")}-${id.slice(0, 8)}.jsonl`;
  return {
    [`${project}/.project_root`]: folder,
    [`${project}/chats/${name}`]: jsonLines([{ sessionId: id, startTime: at, kind: "main" }, ...records]),
  };
}
