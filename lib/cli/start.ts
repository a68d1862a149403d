import { UsageError } from "../base/errors.ts";
import { lines } from "../base/text.ts";
import { startAgentCycle } from "../features/cycle/open.ts";
import { nextStep } from "../model/moves.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { workCommand } from "./running.ts";
import { reportStatus } from "./status_report.ts";

export const command: Command = {
  summary: "Open a cycle: plan, audit, build, check",
  usage: '"<task>"',
  details: "Under a goal, the task defaults to the goal's next step.",
  args: [0, Infinity],
  flags: { interview: { help: "Begin by settling the goal, the constraints and the success criteria" } },
  run: (context) => start(context, context.args, context.flag("interview") ? "interview" : "plan"),
};

export async function start(context: CommandContext, words: string[], phase: "interview" | "plan"): Promise<Result> {
  const call = workCommand(context);
  const task = words.join(" ").trim() || nextStep(call.session.work())?.text;
  if (!task) throw new UsageError(`Name the task: ${context.hint('start "<task>"')}`);
  const { warnings, hasApprovedPlan } = await startAgentCycle(call, task, phase);
  const lead = lines(
    "Opened a cycle.",
    hasApprovedPlan &&
      "Its plan is the one that the user approved in plan mode. If that was for another task, replace it.",
    ...warnings.map((text) => `Warning: ${text} Until then, done is refused.`),
  );
  const { text, json } = await reportStatus(context, call.session, lead);
  return { text, json: { ...json, warnings } };
}
