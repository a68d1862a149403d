import { lstatOf, readText } from "../../base/files.ts";
import { tomlTable } from "../../base/toml.ts";
import { places } from "./places.ts";
import { textAt } from "../payload.ts";
import type { Scheduler } from "../parts/scheduler.ts";

/** The only kind of automation that belongs to a thread. */
const OWNED_KIND = "heartbeat";

export const scheduler: Scheduler = {
  holdsUnrecordedJobs: false,
  clearsThroughAgent: false,

  asksForNoOwner: ({ kind, targetThreadId }) =>
    (kind ?? OWNED_KIND) !== OWNED_KIND || (targetThreadId !== undefined && typeof targetThreadId !== "string"),

  recordOf(id, _folders, env) {
    const folder = `${places.userFolder(env)}/automations`;
    if (/[/\\\0]|^\.{0,2}$/.test(id)) return { path: folder, exists: false };
    const path = `${folder}/${id}/automation.toml`;
    const job = readJob(path);
    const isOwned = textAt(job, "kind") === OWNED_KIND && (textAt(job, "id") ?? id) === id;
    return { path, exists: Boolean(lstatOf(path)), owner: isOwned ? textAt(job, "target_thread_id") : undefined };
  },
};

function readJob(path: string): unknown {
  try {
    return tomlTable(readText(path) ?? "");
  } catch {
    // Unreadable or malformed, it names no owner, and that refuses the call.
    return undefined;
  }
}
