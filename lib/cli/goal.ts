import { messageOf, UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { addCriterion, addStep, blockGoal, dropStep, resumeGoal, startGoal } from "../goals/changes.ts";
import type { Work } from "../model/work.ts";
import { workingTree } from "../session/working_tree.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { check, done } from "./goal_completion.ts";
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
      run(context) {
        const root = workingTree(context.session(), context.cwd);
        const ways = `\`${context.hint('goal step "<what>"')}\` and \`${
          context.hint('goal criterion "<text>" --run "<command>"')
        }\``;
        return change(context, (work) => {
          startGoal(work, textOf(context.args), root, "agent");
          return `Started the goal. Add to it with ${ways}.`;
        });
      },
    },
    step: {
      summary: "Add a step, which a verified cycle closes",
      usage: '"<what>"',
      args: [1, Infinity],
      run: (context) => change(context, (work) => `Added step ${addStep(work, textOf(context.args), "agent").id}.`),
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
        return change(context, (work) => `Dropped step ${dropStep(work, Number(step), textOf(why), "agent").id}.`);
      },
    },
    criterion: {
      summary: "Add a criterion",
      usage: '"<text>" [--run "<command>"]',
      args: [1, Infinity],
      flags: {
        run: { value: "command", help: "Met when this exits with 0. Without it, only the user can confirm it" },
      },
      run: (context) =>
        change(
          context,
          (work) => `Added criterion c${addCriterion(work, textOf(context.args), context.option("run")).id}.`,
        ),
    },
    check,
    done,
    blocked: {
      summary: "Declare that the goal cannot go on without the user",
      usage: '"<why>"',
      args: [1, Infinity],
      async run(context) {
        const reason = textOf(context.args);
        // Giving up honestly must work even when nothing can be stored.
        const unrecorded = await rootSession(context).updateWork((work) => blockGoal(work, reason)).catch(messageOf);
        const text = `The goal is blocked. Tell the user why, then stop. \`${
          context.hint("goal resume")
        }\` takes it up again.`;
        return {
          text: unrecorded ? `${text}\nThat could not be recorded: ${unrecorded}` : text,
          json: { blocked: reason, recorded: !unrecorded },
        };
      },
    },
    resume: {
      summary: "Take a blocked goal up again",
      run: (context) => change(context, (work) => (resumeGoal(work), "The goal is active.")),
    },
    show: { summary: "The same as `status`", run: showStatus },
  },
};

function textOf(words: string[]): string {
  const text = words.join(" ").trim();
  if (!text) throw new UsageError("The text cannot be empty.");
  return text;
}

async function change(context: CommandContext, edit: (work: Work) => string): Promise<Result> {
  const session = rootSession(context);
  return await reportStanding(context, session, await session.updateWork(edit));
}
