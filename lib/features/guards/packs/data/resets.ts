import type { Run } from "../../../../shell/effects.ts";
import { rowFor } from "../../command_table.ts";
import { runsOf } from "../../concerns.ts";
import type { Action, Objection } from "../../rule.ts";
import { aimsAtTests } from "../../test_names.ts";
import { commandOf } from "../../words.ts";
import { DATABASE_TOOLS } from "./tools.ts";
import { dataLoss } from "./wording.ts";

export function findReset(action: Action, programs: ReadonlySet<string>): Objection | undefined {
  for (const run of runsOf([...action.runs, ...action.remoteRuns], programs)) {
    if (!rowFor(withTaskSettings(run), DATABASE_TOOLS)) continue;
    if (aimsAtTests(run, action) || dropsOwnDatabase(run, action)) continue;
    return dataLoss(commandOf(run), "can drop or empty a database");
  }
}

/** To Rake, `STEP=9 rake db:rollback` is `rake db:rollback STEP=9`. */
function withTaskSettings(run: Run): Run {
  if (run.program !== "rake" && run.program !== "rails") return run;
  const settings = Object.entries(run.env).map(([name, value]) => `${name}=${value}`);
  return { ...run, args: [...run.args, ...settings] };
}

/** As in `createdb scratch && … && dropdb scratch`. */
function dropsOwnDatabase({ program, args }: Run, { runs }: Action): boolean {
  if (program !== "dropdb") return false;
  const onSameDatabase = runs.filter((run) => run.args.at(-1) === args.at(-1));
  const first = onSameDatabase.find((run) => run.program === "createdb" || run.program === "dropdb");
  return first?.program === "createdb";
}
