import { isOpenGoal } from "../model/goal.ts";
import { closingFlags, inBackground, qualification } from "./closing.ts";
import type { Command } from "./command.ts";
import { finish } from "./goal.ts";
import { move } from "./next.ts";
import { rootSession } from "./running.ts";

export const command: Command = {
  summary: "Run the checks and close the cycle, or say why it cannot close",
  access: "runs",
  details: "It compares the change with the files as they were when the cycle began.\n" +
    "With a goal and no cycle, it does the same as `goal done`.",
  flags: closingFlags,
  run(context) {
    const { cycle, goal } = rootSession(context).work();
    if (!cycle && isOpenGoal(goal)) return finish(context);
    if (cycle && context.flag("background")) return inBackground(context, ["done"]);
    return move(context, { target: "done", why: qualification(context) });
  },
};
