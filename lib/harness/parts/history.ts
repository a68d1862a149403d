/** What a harness keeps of past work, transcripts and memory files, in terms that are the same for all of them. */
import type { Env } from "../../base/env.ts";

/** What a file says about itself. Reading on can add to it. */
export interface HistoryFacts {
  /** The session that it records, or that a memory file sums up. */
  session?: string;
  /** Where that session began, or the project that a memory file is about. */
  folder?: string;
  /** It is a subagent's. */
  child?: boolean;
  /** A script ran it, and nobody has typed in it. */
  headless?: boolean;
  /** A memory file that holds for every project. */
  global?: boolean;
  /** A title that the harness made, and one that the user gave. */
  title?: string;
  name?: string;
}

/** Words of a person or of the root agent, or the text of a memory file. */
export interface Said {
  role: "user" | "assistant" | "memory";
  text: string;
  at?: number;
  /** Set where a later record can revise a message: the last with an id counts. */
  id?: string;
}

/** Gives what was said in one record, of whatever shape, and notes in `facts` what it tells of the session. */
export type RecordReader = (record: unknown, facts: HistoryFacts) => Said[];

export interface History {
  /** Without one of these there is nothing to read. */
  folders(env: Env): string[];
  transcripts(env: Env): string[];
  memories(env: Env): string[];
  /** Whether a transcript's name fits a session id. Only its content can confirm that. */
  isNamedFor(path: string, session: string): boolean;
  /** What a transcript's place tells, before any record is read. */
  placeFacts(path: string): HistoryFacts;
  memoryFacts(path: string, text: string): HistoryFacts;
  /** A reader for one pass over one transcript. */
  reader(path: string): RecordReader;
}

/** The entries of a folder. One that is absent or unreadable must not hide the others, so it has none. */
export function readableEntries(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    return [];
  }
}

export function subfolders(folder: string): string[] {
  return readableEntries(folder).filter((entry) => !entry.isFile).map((entry) => `${folder}/${entry.name}`);
}

/** The files whose name matches, in `folder` and up to `depth` levels below it. Hidden folders are passed over. */
export function filesIn(folder: string, name: RegExp, depth = 0): string[] {
  return readableEntries(folder).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (!entry.isDirectory) return name.test(entry.name) ? [path] : [];
    return depth > 0 && !entry.name.startsWith(".") ? filesIn(path, name, depth - 1) : [];
  });
}
