import { BelayError, UsageError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { changeKind, requireCycle } from "../features/cycle/move.ts";
import { planPath, readPlan, writePlan } from "../session/plans.ts";
import type { Command } from "./command.ts";
import { move } from "./next.ts";
import { KIND_FLAG, kindOption, readStdin } from "./plan_input.ts";
import { rootSession } from "./running.ts";
import { reportStep } from "./status_report.ts";

export const command: Command = {
  summary: "Print the plan, or set it from stdin",
  access: "runs",
  bareAccess: "records",
  usage: "[-]",
  details:
    "A plan is Markdown with a list under `## Steps` and one under `## Acceptance`.\nWith `-`, it waits for stdin however long that takes.",
  args: [0, 1],
  flags: { next: { help: "Then move to the next phase, as `next` does" }, kind: KIND_FLAG },
  async run(context) {
    if (context.args.length && context.args[0] !== "-") {
      throw new UsageError(`The plan comes from stdin: ${context.hint("plan")} < plan.md`);
    }
    const given = await readStdin(context.args.length > 0);
    const kind = kindOption(context);
    if (given.trim() || kind || context.flag("next")) {
      const session = rootSession(context);
      const { id } = requireCycle(session, context.hint);
      if (kind) await changeKind(session, kind);
      if (given.trim()) await writePlan(session, id, given);
      return await (context.flag("next") ? move(context) : reportStep(context, session, "Saved the plan."));
    }
    if (context.args.length) throw new BelayError("Stdin was empty, so the plan stays as it was.");
    const session = context.sessionToRead() ?? context.session();
    const { id } = requireCycle(session, context.hint);
    const text = readPlan(session, id);
    return { text: printable(text), json: { session: session.id, plan: planPath(session, id), text } };
  },
};
