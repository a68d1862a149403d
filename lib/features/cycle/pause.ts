import { quoted } from "../../base/text.ts";
import { addHistory } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";
import type { Session } from "../../session/session.ts";

/** Stop lets go of the agent until the user next speaks. */
export function pauseWork(session: Session, why: string): Promise<void> {
  return session.updateWork((work) => {
    work.paused = why;
    addHistory(work, "agent", `Paused: ${quoted(why)}`);
  });
}

export const endPause: Handler<"user-prompt-submit"> = {
  id: "end-pause",
  async run(event, { session }) {
    if (!event.fromPerson || session.readableWork()?.paused === undefined) return;
    await session.updateWork((work) => {
      work.paused = undefined;
    });
  },
};
