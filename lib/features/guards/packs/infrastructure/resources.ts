import type { Run } from "../../../../shell/effects.ts";
import { hasOption, rowFor } from "../../command_table.ts";
import { runsOf } from "../../concerns.ts";
import type { Action, Objection } from "../../rule.ts";
import { aimsAtTests } from "../../test_names.ts";
import { shownCommand } from "../../wording.ts";
import { commandOf } from "../../words.ts";
import { RESOURCE_COMMANDS } from "./tables.ts";

export function findResourceLoss(action: Action, programs: ReadonlySet<string>): Objection | undefined {
  const local = runsOf(action.runs, programs);
  for (const run of [...local, ...runsOf(action.remoteRuns, programs)]) {
    const row = rowFor(withWholeFolders(withSavedPlan(run, action)), RESOURCE_COMMANDS);
    if (!row || (row.isRemote && local.includes(run)) || (row.sparesTests && aimsAtTests(run, action))) continue;
    const command = commandOf(run);
    return {
      evidence: { command },
      happened: `${shownCommand(command)} ${row.effect}.`,
      report: ["What exactly it would hit, and who depends on that. A listing, a plan or a dry run can show it."],
      next: row.instead ? `${row.instead} Otherwise wait for the user's answer.` : "Wait for the user's answer.",
      summary: `Belay held a command that ${row.effect}.`,
    };
  }
}

/** A pattern cannot be expanded on another machine, but `folder/*` is known to empty the folder. */
function withWholeFolders(run: Run): Run {
  return run.program === "rm" ? { ...run, args: run.args.map((arg) => arg?.replace(/\/\*$/, "/")) } : run;
}

/** To apply a plan that the same command saves with `-destroy` is to destroy. */
function withSavedPlan(run: Run, { runs }: Action): Run {
  const file = run.args.at(-1);
  if (!file || !run.args.includes("apply")) return run;
  const destroys = runs.some(({ args }) => hasOption(args, "-destroy") && hasOption(args, `-out=${file}`));
  return destroys ? { ...run, args: [...run.args, "-destroy"] } : run;
}
