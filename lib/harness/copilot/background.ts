/** A Stop payload does not say what is still under way, so it is worked out from the transcript. */
import type { BackgroundWork } from "../event.ts";
import { dig, textAt } from "../payload.ts";
import { isRootRecord } from "./transcript.ts";

/** The records that `backgroundWork` needs. */
export const BACKGROUND_RECORDS =
  /^\{"type":"(?:tool\.execution_(?:start|complete)|system\.notification|subagent\.|session\.(?:resume|schedule_))/;

const COMMAND_RUNS = /<command (?:started in (?:detached )?background )?with shellId: ([^\s>]+)(?:>| is still running)/;
const COMMAND_ENDED = /<shellId: (\S+) completed|<command with id: (\S+) stopped>/;

export function backgroundWork(records: unknown[]): BackgroundWork[] {
  const work = new Map<string, BackgroundWork>();
  const commands = new Map<unknown, string | undefined>();
  for (const record of records) {
    const data = dig(record, "data");
    switch (textAt(record, "type")) {
      case "session.resume":
        // Schedules are taken up again, but what ran has ended with the earlier process.
        for (const [key, { kind }] of work) if (kind !== "timer") work.delete(key);
        break;
      case "tool.execution_start":
        if (isRootRecord(record)) commands.set(dig(data, "toolCallId"), textAt(data, "arguments", "command"));
        break;
      case "tool.execution_complete":
        if (isRootRecord(record)) noteResult(data, commands.get(dig(data, "toolCallId")), work);
        break;
      case "system.notification":
        work.delete(`shell ${dig(data, "kind", "shellId")}`);
        break;
      case "subagent.started":
        if (dig(data, "executionMode") === "background") {
          work.set(`agent ${dig(data, "toolCallId")}`, { kind: "agent" });
        }
        break;
      case "subagent.completed":
      case "subagent.failed":
        work.delete(`agent ${dig(data, "toolCallId")}`);
        break;
      case "session.schedule_created":
      case "session.schedule_rearmed":
        work.set(`schedule ${dig(data, "id")}`, { kind: "timer", dueAt: dueTime(data) });
        break;
      case "session.schedule_cancelled":
        work.delete(`schedule ${dig(data, "id")}`);
    }
  }
  return [...work.values()];
}

function noteResult(data: unknown, command: string | undefined, work: Map<string, BackgroundWork>): void {
  const text = textAt(data, "result", "content") ?? "";
  const running = COMMAND_RUNS.exec(text);
  if (running && command) work.set(`shell ${running[1]}`, { kind: "command", command });
  const ended = COMMAND_ENDED.exec(text);
  if (ended) work.delete(`shell ${ended[1] ?? ended[2]}`);
}

/** The latest that a schedule can next be due. That of a cron expression is not known. */
function dueTime(schedule: unknown): number {
  const interval = Number(dig(schedule, "intervalMs") ?? Infinity);
  return Number(dig(schedule, "nextRunAt") ?? dig(schedule, "at") ?? Date.now() + interval);
}
