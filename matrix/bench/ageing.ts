/** What months of use leave behind. */
import { join } from "pathe";
import { writeAll } from "../../lib/base/files.ts";
import { newSessionRecord } from "../../lib/model/session_record.ts";
import { addHistory } from "../../lib/model/work.ts";
import { recordDocument, Session, sessionFolder } from "../../lib/session/session.ts";
import type { Site } from "./site.ts";

const envOf = (site: Site) => new Map(Object.entries(site.env));

export function addPastSessions(site: Site, count: number): void {
  for (let index = 0; index < count; index++) {
    const id = `past-${index}`;
    const document = recordDocument(id, envOf(site));
    document.store.makeFolder(sessionFolder(id));
    const record = newSessionRecord({ id, harness: "claude", launchFolder: site.project });
    Deno.writeTextFileSync(document.path, document.serialize(record));
  }
}

export async function addHistoryEntries(site: Site, session: string, count: number): Promise<void> {
  await Session.open(session, envOf(site))?.updateWork((work) => {
    for (let index = 0; index < count; index++) addHistory(work, "agent", "build → check");
  });
}

export function writeLongTranscript(site: Site, megabytes: number): void {
  const file = Deno.openSync(join(site.home, "transcript.jsonl"), { write: true, create: true });
  const line = `${JSON.stringify({ type: "user", message: { content: "x".repeat(980) } })}\n`;
  for (let written = 0; written < megabytes; written++) writeAll(file, line.repeat(1024));
  file.close();
}
