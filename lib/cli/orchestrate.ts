import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { requireCycle, resetCycle } from "../features/cycle/move.ts";
import { outcomeText } from "../features/cycle/wording.ts";
import { parseMove } from "../model/gates.ts";
import { nextStep } from "../model/moves.ts";
import type { Command } from "./command.ts";
import { move } from "./next.ts";
import { rootSession } from "./running.ts";
import { start } from "./start.ts";
import { showStatus } from "./status.ts";
import { reportStep } from "./status_report.ts";

const MOVES = "interview, plan, audit, build, check, done (or I P A B C D), status and reset";

export const command: Command = {
  summary: "Move to a named phase, through every gate on the way",
  access: "runs",
  usage: "<phase|status|reset> [task]",
  details:
    `The moves are ${MOVES}. Going back is always allowed. With no cycle, interview and plan take a task and open one.\n` +
    "Typed by the user as the first line of a prompt, the same words pass any gate.",
  args: [1, Infinity],
  async run(context) {
    const [word = "", ...task] = context.args;
    const target = parseMove(word);
    if (!target) throw new UsageError(`There is no move ${quoted(word)}. The moves are ${MOVES}.`);
    if (target === "status") return await showStatus(context);
    const session = rootSession(context);
    const opens = target === "interview" || target === "plan";
    if (opens && (task.length || !session.work().cycle)) {
      return await start(context, task.length || nextStep(session.work()) ? task : ["The user's request"], {
        phase: target,
      });
    }
    if (task.length) throw new UsageError(`Only interview and plan take a task, not ${target}.`);
    if (target !== "reset") return await move(context, { target });
    const closed = await resetCycle(session, requireCycle(session, context.hint), "agent");
    return await reportStep(context, session, outcomeText(closed), { hasClosed: true });
  },
};
