import { resumeOrDefer } from "../features/continuity/resume.ts";
import { resumed, resumePending } from "../features/continuity/wording.ts";
import { loadSettings } from "../settings/load.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Take over the cycle and goal that another session left open, in any harness",
  access: "records",
  usage: "[session]",
  details: "Without a session, takes the latest open work in this working tree.\n" +
    "If .belay/ was deleted, as by `git clean -fdx`, brings the work back from a checkpoint.",
  args: [0, 1],
  async run(context) {
    const session = context.session();
    const [from] = context.args;
    const status = context.hint("status");
    const settings = loadSettings(session.root(), context.env, session.record.launchFolder);
    const reset = context.hint("reset --state");
    const outcome = await resumeOrDefer(session, { from, cwd: context.cwd, settings, reset });
    if (!outcome) return { text: resumePending(status), json: { session: session.id, pending: true, next: status } };

    const { cycle, goal } = outcome.work;
    return {
      text: resumed(outcome, status),
      json: {
        session: session.id,
        from: outcome.from?.id ?? null,
        checkpoint: outcome.revivedFrom?.id ?? null,
        task: cycle?.task ?? null,
        phase: cycle?.phase ?? "idle",
        goal: goal?.objective ?? null,
        pending: false,
        next: status,
      },
    };
  },
};
