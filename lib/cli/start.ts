import { BelayError, UsageError } from "../base/errors.ts";
import { lines } from "../base/text.ts";
import { type Opening, startAgentCycle } from "../features/cycle/open.ts";
import { nextStep } from "../model/moves.ts";
import { parsePlan } from "../model/plan.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { move } from "./next.ts";
import { KIND_FLAG, kindOption, readStdin } from "./plan_input.ts";
import { workCommand } from "./running.ts";
import { reportStep } from "./status_report.ts";

export const command: Command = {
  summary: "Open a cycle for a task: plan it, have the plan reviewed, build it, check it",
  access: "records",
  usage: '"<task>"',
  details: "Under a goal, the task defaults to the goal's next step.\n" +
    "A plan is Markdown with a list under `## Steps` and one under `## Acceptance`.",
  args: [0, Infinity],
  flags: {
    kind: KIND_FLAG,
    plan: { value: "-", help: "Take the plan from stdin, and try its gate" },
    interview: { help: "Begin by settling the goal, the constraints and the success criteria" },
  },
  async run(context) {
    const phase = context.flag("interview") ? "interview" : "plan";
    return await start(context, context.args, { phase, kind: kindOption(context), plan: await planOption(context) });
  },
};

async function planOption(context: CommandContext): Promise<string | undefined> {
  const given = context.option("plan");
  if (given === undefined) return undefined;
  if (given !== "-") throw new UsageError("The plan comes from stdin: pass `--plan -`.");
  if (context.flag("interview")) throw new UsageError("The plan follows the interview, so pass only one of the two.");
  const plan = await readStdin(true);
  if (!plan.trim()) throw new BelayError("Stdin was empty, so no cycle was opened.");
  return plan;
}

export async function start(
  context: CommandContext,
  words: string[],
  opening: Pick<Opening, "phase" | "kind" | "plan">,
): Promise<Result> {
  const call = workCommand(context);
  const task = words.join(" ").trim() || nextStep(call.session.work())?.text;
  if (!task) throw new UsageError(`Name the task: ${context.hint('start "<task>"')}`);
  const { warnings, notes, audit } = await startAgentCycle(call, { ...opening, task });
  const lead = lines(
    "Opened a cycle.",
    ...notes,
    ...warnings.map((text) => `Warning: ${text} Until then, done is refused.`),
  );
  // Permission rules let `start` run unasked, so it leaves the commands of Acceptance to `next`.
  const triesGate = opening.plan !== undefined && (audit || !parsePlan(opening.plan).commands.length);
  const result = triesGate ? await move(context, {}, lead) : await reportStep(context, call.session, lead);
  return { ...result, json: { ...result.json, warnings } };
}
