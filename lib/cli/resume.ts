import { isWriteDenied } from "../base/errors.ts";
import { resumeWork } from "../features/continuity/resume.ts";
import { resumed } from "../features/continuity/wording.ts";
import { loadSettings } from "../settings/load.ts";
import { leaveRequest } from "../session/requests.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Take over the cycle and goal that another session left open, in any harness",
  usage: "[session]",
  details: "Without a session, takes the latest open work in this working tree.\n" +
    "If .belay/ was deleted, as by `git clean -fdx`, brings the work back from a checkpoint.",
  args: [0, 1],
  async run(context) {
    const session = context.session();
    const [from] = context.args;
    const status = context.hint("status");
    try {
      const settings = await loadSettings(session.root(), context.env);
      const outcome = await resumeWork(session, {
        from,
        cwd: context.cwd,
        settings,
        reset: context.hint("reset --state"),
      });
      const { work: { cycle, goal }, revivedFrom } = outcome;
      return {
        text: resumed(outcome, status),
        json: {
          session: session.id,
          from: outcome.from?.id ?? null,
          checkpoint: revivedFrom?.id ?? null,
          task: cycle?.task ?? null,
          phase: cycle?.phase ?? "idle",
          goal: goal?.objective ?? null,
          pending: false,
          next: status,
        },
      };
    } catch (error) {
      if (!isWriteDenied(error)) throw error;
      await leaveRequest(session, "resume", from ? { from } : {});
      return {
        text: "The work lies in a folder that this sandbox cannot write, so a hook hands it over when this command " +
          `ends. Then run \`${status}\`.`,
        json: { session: session.id, pending: true, next: status },
      };
    }
  },
};
