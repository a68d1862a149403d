import type { Event } from "../../harness/event.ts";
import type { HookContext, Reply } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { runningJobs } from "../../session/jobs.ts";
import { isUnderGoal } from "../../session/native_goal.ts";
import { reminder } from "./wording.ts";

/** Says once what a compaction may have made the agent forget. */
export async function remind({ transcript }: Event, { session, belay }: HookContext): Promise<Reply> {
  const jobs = (await runningJobs(session)).map(({ id }) => id);
  const text = reminder(jobs, await isUnderGoal(session, transcript), belay);
  return await session.update((record) => {
    const wasDue = record.reminderDue;
    record.reminderDue = false;
    return [wasDue && inform(text)];
  });
}
