import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { runningJobs } from "../../session/jobs.ts";
import { isUnderGoal } from "../../session/native_goal.ts";
import { reminder } from "./wording.ts";

/** Says once what a compaction may have made the agent forget. */
export const remindAfterCompaction: Handler<"user-prompt-submit"> = {
  id: "remind-after-compaction",
  feature: "goals",
  async run({ transcript }, context) {
    const { session } = context;
    if (!session.record.reminderDue) return;
    const jobs = (await runningJobs(session)).map(({ id }) => id);
    const text = reminder(jobs, await isUnderGoal(session, transcript), context.belay);
    return await session.update((record) => {
      const wasDue = record.reminderDue;
      record.reminderDue = false;
      return [wasDue && inform(text)];
    });
  },
};
