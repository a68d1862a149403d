import { LATE, within } from "../base/deadline.ts";
import { BelayError, UsageError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { requireCycle } from "../features/cycle/move.ts";
import { planPath, readPlan, writePlan } from "../session/plans.ts";
import type { Command } from "./command.ts";
import { move } from "./next.ts";
import { rootSession } from "./running.ts";
import { reportStatus } from "./status_report.ts";

/** A shell may leave stdin open with nothing to come. */
const FIRST_BYTE_MS = 1000;

export const command: Command = {
  summary: "Print the plan, or set it from stdin",
  usage: "[-]",
  details:
    "A plan is Markdown with a list under `## Steps` and one under `## Acceptance`.\nWith `-`, it waits for stdin however long that takes.",
  args: [0, 1],
  flags: { next: { help: "Then pass the present gate, as `next` does" } },
  async run(context) {
    if (context.args.length && context.args[0] !== "-") {
      throw new UsageError(`The plan comes from stdin: ${context.hint("plan")} < plan.md`);
    }
    const given = await readStdin(context.args.length > 0);
    if (given.trim() || context.flag("next")) {
      const session = rootSession(context);
      const { id } = requireCycle(session, context.hint);
      if (given.trim()) await writePlan(session, id, given);
      return await (context.flag("next") ? move(context) : reportStatus(context, session, "Saved the plan."));
    }
    if (context.args.length) throw new BelayError("Stdin was empty, so the plan stays as it was.");
    const session = context.sessionToRead() ?? context.session();
    const { id } = requireCycle(session, context.hint);
    const text = readPlan(session, id);
    return { text: printable(text), json: { session: session.id, plan: planPath(session, id), text } };
  },
};

async function readStdin(isPromised: boolean): Promise<string> {
  if (Deno.stdin.isTerminal() && !isPromised) return "";
  const reader = Deno.stdin.readable.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  let part = await (isPromised ? reader.read() : within(FIRST_BYTE_MS, reader.read()));
  for (; part !== LATE && !part.done; part = await reader.read()) text += part.value;
  return text;
}
