/** What months of use leave behind. */
import { join } from "@std/path/posix";
import { writeAll } from "../../lib/base/files.ts";
import { newSessionRecord } from "../../lib/session/record.ts";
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
  const message = { content: "x".repeat(960), usage: { input_tokens: 1000 } };
  const turn = ["user", "assistant"].map((type) => `${JSON.stringify({ type, message })}\n`).join("");
  for (let written = 0; written < megabytes; written++) writeAll(file, turn.repeat(512));
  file.close();
}
