import { randomId } from "../base/digest.ts";
import { messageOf, UsageError } from "../base/errors.ts";
import { lines, quoted } from "../base/text.ts";
import { treeOf } from "../evidence/standing.ts";
import { sourceOf } from "../evidence/tree.ts";
import { addCriterion, addStep, blockGoal, dropStep, resumeGoal, startGoal } from "../features/goals/changes.ts";
import { isOpenGoal } from "../model/goal.ts";
import type { Work } from "../model/work.ts";
import { noteTestFiles } from "../session/test_files.ts";
import { followSession } from "../session/working_tree.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { check, done, requireGoal } from "./goal_completion.ts";
import { folderOfCommand } from "./place.ts";
import { rootSession } from "./running.ts";
import { reportStanding } from "./standing.ts";
import { showStatus } from "./status.ts";

export const command: Command = {
  summary: "Long work: an objective with steps and criteria, which Stop keeps going",
  details:
    "Only the user can weaken a goal, by typing in chat `belay confirm c1`, `belay remove c1` or `belay remove goal`.",
  run: showStatus,
  subcommands: {
    start: {
      summary: "Open a goal",
      usage: '"<objective>"',
      args: [1, Infinity],
      run: start,
    },
    step: {
      summary: "Add a step, which a verified cycle closes",
      usage: '"<what>"',
      args: [1, Infinity],
      run: (context) => change(context, (work) => `Added step ${addStep(work, textOf(context.args)).id}.`),
    },
    drop: {
      summary: "Drop a step, for a reason that the user sees",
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
      summary: "Add a criterion",
      usage: '"<text>" [--run "<command>"]',
      args: [1, Infinity],
      flags: {
        run: { value: "command", help: "Met when this exits with 0. Without it, only the user can confirm it" },
      },
      run(context) {
        const run = context.option("run")?.trim();
        if (run === "") {
          throw new UsageError("--run needs a command. Without it, only the user can confirm the criterion.");
        }
        return change(context, (work) => `Added criterion c${addCriterion(work, textOf(context.args), run).id}.`);
      },
    },
    check,
    done,
    blocked: {
      summary: "Declare that the goal cannot go on without the user",
      usage: '"<why>"',
      args: [1, Infinity],
      run: block,
    },
    resume: {
      summary: "Take a blocked goal up again",
      run: (context) => change(context, (work) => (resumeGoal(work), "The goal is active.")),
    },
    show: { summary: "The same as `status`", run: showStatus },
  },
};

async function start(context: CommandContext): Promise<Result> {
  const [session, objective, id] = [rootSession(context), textOf(context.args), randomId()];
  const root = await followSession(session, folderOfCommand(context, session));
  const files = await (await sourceOf(treeOf(session, root, "cli"))).files();
  const earlier = session.work().goal;
  await noteTestFiles(session, id, files.keys(), earlier?.status === "abandoned" ? earlier.id : undefined);
  const { criteria } = await session.updateWork((work) => startGoal(work, { id, objective, root }));
  const ways = ['goal step "<what>"', 'goal criterion "<text>" --run "<command>"'].map(context.hint);
  const lead = lines(
    `Started the goal. Add to it with \`${ways.join("` and `")}\`.`,
    criteria.length > 0 && "It keeps the criteria of the goal that was reset, as only the user can remove one.",
  );
  return await reportStanding(context, session, lead);
}

async function block(context: CommandContext): Promise<Result> {
  const [session, reason] = [rootSession(context), textOf(context.args)];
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
  requireGoal(context, session);
  return await reportStanding(context, session, await session.updateWork(edit));
}
