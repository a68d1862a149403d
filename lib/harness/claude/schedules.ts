import { lstatOf, readText } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { dig, textAt } from "../payload.ts";
import type { JobRecord, Scheduler } from "../parts/scheduler.ts";
import { isRoutine, ROUTINES_PAGE } from "./routines.ts";

export const scheduler: Scheduler = {
  holdsUnrecordedJobs: true,
  clearsThroughAgent: true,
  asksForNoOwner: () => false,

  recordOf(id, folders) {
    if (isRoutine(id)) return { path: ROUTINES_PAGE, exists: true };
    const records = folders.map((folder) => recordIn(`${folder}/.claude/scheduled_tasks.json`, id));
    return records.find(({ exists }) => exists) ?? { path: ".claude/scheduled_tasks.json", exists: false };
  },
};

function recordIn(path: string, id: string): JobRecord {
  if (!lstatOf(path)) return { path, exists: false };
  const file = parseJsonLine(readText(path) ?? "");
  const tasks = dig(file, "tasks") ?? file;
  if (!Array.isArray(tasks)) return { path, exists: true };
  const task = tasks.find((task) => textAt(task, "id") === id);
  return { path, exists: task !== undefined, owner: textAt(task, "createdBySessionId") };
}
