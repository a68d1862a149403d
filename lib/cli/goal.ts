import { messageOf, UsageError } from "../base/errors.ts";
import { bullets, lines, quoted } from "../base/text.ts";
import { addCriterion, addStep, blockGoal, dropStep, openGoalOf } from "../features/goals/changes.ts";
import { beginGoal, checkGoal, finishGoal, requireGoal, tryCriterion } from "../features/goals/commands.ts";
import { stallWarning } from "../features/goals/stall.ts";
import { goalSummary } from "../features/goals/wording.ts";
import { isOpenGoal } from "../model/goal.ts";
import { resumeGoal } from "../model/moves.ts";
import type { Work } from "../model/work.ts";
import { closingFlags, inBackground, qualification } from "./closing.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { rootSession, workCommand } from "./running.ts";
import { showStatus } from "./status.ts";
import { reportStatus, reportStep } from "./status_report.ts";

export const command: Command = {
  summary: "Keep the agent at a long task until its steps are done and its criteria are met",
  access: "reads",
  details:
    "Only the user can weaken a goal, by typing in chat `belay confirm c1`, `belay remove c1` or `belay remove goal`.",
  run: showStatus,
  subcommands: {
    start: {
      summary: "Open a goal",
      access: "records",
      usage: '"<objective>"',
      args: [1, Infinity],
      run: start,
    },
    step: {
      summary: "Add a step, which a finished cycle closes",
      access: "records",
      usage: '"<what>"',
      args: [1, Infinity],
      run: (context) => change(context, (work) => `Added step ${addStep(work, textOf(context.args)).id}.`),
    },
    drop: {
      summary: "Drop a step, for a reason that the user sees",
      access: "records",
      usage: '<step> "<why>"',
      args: [2, Infinity],
      run(context) {
        const [step = "", ...why] = context.args;
        if (!/^\d+$/.test(step)) {
          throw new UsageError(`${quoted(step)} is no step number. Only the user can remove a criterion.`);
        }
        return change(context, (work) => `Dropped step ${dropStep(work, Number(step), textOf(why)).id}.`);
      },
    },
    criterion: {
      summary: "Add a criterion, and run its command to see it fail",
      access: "runs",
      usage: '"<text>" [--run "<command>"]',
      args: [1, Infinity],
      flags: {
        run: { value: "command", help: "Met when this exits with 0. Without it, only the user can confirm it" },
      },
      run: criterion,
    },
    check: {
      summary: "Run the checks and criteria that have not passed on the present source",
      access: "runs",
      run: check,
    },
    done: {
      summary: "Complete the goal, or list every reason why not",
      access: "runs",
      flags: closingFlags,
      run: finish,
    },
    blocked: {
      summary: "Declare that the goal cannot go on without the user",
      access: "records",
      usage: '"<why>"',
      args: [1, Infinity],
      run: block,
    },
    resume: {
      summary: "Take a blocked goal up again",
      access: "records",
      run: (context) =>
        change(context, (work) => {
          resumeGoal(work, openGoalOf(work));
          return "The goal is active.";
        }),
    },
    show: { summary: "The same as `status`", access: "reads", run: showStatus },
  },
};

async function start(context: CommandContext): Promise<Result> {
  const session = rootSession(context);
  const { criteria } = await beginGoal(workCommand(context, session), textOf(context.args));
  const ways = ['goal step "<what>"', 'goal criterion "<text>" --run "<command>"'].map(context.hint);
  const warning = await stallWarning(session, context.belay);
  const lead = lines(
    `Started the goal. Add to it with \`${ways.join("` and `")}\`.`,
    criteria.length > 0 && "It keeps the criteria of the goal that was reset, as only the user can remove one.",
    warning && `Warning: ${warning}`,
  );
  const { text, json } = await reportStep(context, session, lead);
  return { text, json: { ...json, warnings: warning ? [warning] : [] } };
}

async function criterion(context: CommandContext): Promise<Result> {
  const run = context.option("run")?.trim();
  if (run === "") throw new UsageError("--run needs a command. Without it, only the user can confirm the criterion.");
  const session = rootSession(context);
  requireGoal(session, context.hint);
  const added = await session.updateWork((work) => addCriterion(work, textOf(context.args), run));
  const lead = `Added criterion c${added.id}.`;
  if (run === undefined) return await reportStep(context, session, lead);
  const fails = await tryCriterion(workCommand(context, session), { ...added, run });
  const meaning = fails
    ? "It fails now, so a pass will show the work."
    : "It passes already, so it cannot show new work.";
  return await reportStep(context, session, `${lead} ${meaning}`);
}

async function check(context: CommandContext): Promise<Result> {
  const session = context.session();
  const missing = await checkGoal(workCommand(context, session));
  return { ok: !missing.length, ...await reportStatus(context, session, missing) };
}

export async function finish(context: CommandContext): Promise<Result> {
  const session = rootSession(context);
  if (context.flag("background")) return await inBackground(context, ["goal", "done"]);
  const missing = await finishGoal(workCommand(context, session), qualification(context));
  const { goal } = session.work();
  if (goal && !missing.length) {
    const { text, json } = await reportStep(context, session, goalSummary(goal), { hasClosed: true });
    return { text, json: { ...json, complete: true, notes: goal.notes } };
  }
  const { text, json } = await reportStep(
    context,
    session,
    lines(
      "Refused: the goal is not complete. Only the user can drop it, by typing `belay remove goal` in chat.",
      bullets(missing),
    ),
  );
  return { ok: false, text, json: { ...json, complete: false, missing } };
}

async function block(context: CommandContext): Promise<Result> {
  const session = rootSession(context);
  const reason = textOf(context.args);
  // Giving up honestly must work even when nothing can be stored.
  const unrecorded = await session.updateWork((work) => blockGoal(work, reason)).catch(messageOf);
  const text = lines(
    "The goal is blocked. Tell the user why, then stop.",
    isOpenGoal(session.readableWork()?.goal) && `\`${context.hint("goal resume")}\` takes it up again.`,
    unrecorded ? `That could not be recorded: ${unrecorded}` : undefined,
  );
  return { text, json: { blocked: reason, recorded: !unrecorded } };
}

function textOf(words: string[]): string {
  const text = words.join(" ").trim();
  if (!text) throw new UsageError("The text cannot be empty.");
  return text;
}

async function change(context: CommandContext, edit: (work: Work) => string): Promise<Result> {
  const session = rootSession(context);
  requireGoal(session, context.hint);
  return await reportStep(context, session, await session.updateWork(edit));
}
