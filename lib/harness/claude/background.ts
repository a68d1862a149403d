import type { BackgroundWork } from "../event.ts";
import { dig, listAt, textAt } from "../payload.ts";

/** Tasks that report back when they are done. Monitors and teammates can stay "running" for the whole session. */
const AGENT_TASKS = ["subagent", "workflow"];
const UNFINISHED = ["running", "pending"];

/** What a Stop payload says is still under way or scheduled. */
export function readBackgroundWork(payload: unknown): BackgroundWork[] {
  const work: BackgroundWork[] = [];
  for (const task of listAt(payload, "background_tasks")) {
    if (!UNFINISHED.includes(textAt(task, "status") ?? "")) continue;
    const command = textAt(task, "command");
    if (command) work.push({ kind: "command", command });
    else if (AGENT_TASKS.includes(textAt(task, "type") ?? "")) work.push({ kind: "agent" });
  }
  for (const cron of listAt(payload, "session_crons")) {
    const dueAt = dig(cron, "next_fire_at");
    if (typeof dueAt === "number") work.push({ kind: "timer", dueAt });
  }
  return work;
}
