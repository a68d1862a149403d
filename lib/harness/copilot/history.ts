import { basename, dirname, join } from "@std/path/posix";
import { readText } from "../../base/files.ts";
import { timeOf } from "../message.ts";
import { filesIn, type History, type HistoryFacts, type RecordReader, subfolders } from "../parts/history.ts";
import { dig, textAt } from "../payload.ts";
import { sessionsFolder } from "./places.ts";
import { isRootRecord } from "./transcript.ts";

export const history: History = {
  folders: (env) => [sessionsFolder(env)],
  transcripts: (env) => subfolders(sessionsFolder(env)).flatMap((session) => filesIn(session, /^events\.jsonl$/)),
  memories: () => [],
  isNamedFor: (path, session) => basename(dirname(path)) === session,
  placeFacts,
  memoryFacts: () => ({}),
  reader,
};

/** No record holds the name that the user gave. It is noted beside the transcript. */
function placeFacts(path: string): HistoryFacts {
  const workspace = readText(join(dirname(path), "workspace.yaml")) ?? "";
  if (!/^user_named: true$/m.test(workspace)) return {};
  return { name: /^name: (["']?)(.+)\1$/m.exec(workspace)?.[2] };
}

function reader(): RecordReader {
  /** A Stop hook's reason comes back as a message of the user's, with nothing to mark it. */
  let continuation: string | undefined;
  return (record, facts) => {
    if (!isRootRecord(record)) return [];
    const data = dig(record, "data");
    const text = textAt(data, "content") ?? "";
    switch (textAt(record, "type")) {
      case "session.start":
        facts.session = textAt(data, "sessionId");
        facts.folder = textAt(data, "context", "cwd");
        return [];
      case "system.message":
        // Only the instructions tell a run of `copilot -p`. One that a person resumes is a conversation from then on.
        if (facts.headless !== false) facts.headless = text.slice(0, 300).includes("non-interactive mode");
        return [];
      case "hook.end":
        continuation = textAt(data, "output", "reason") ?? continuation;
        return [];
      case "user.message":
        // Schedules, skills and autopilot name themselves as the source.
        return dig(data, "source") || text === continuation ? [] : [{ role: "user", text, at: timeOf(record) }];
      case "assistant.message":
        return [{ role: "assistant", text, at: timeOf(record) }];
      default:
        return [];
    }
  };
}
