import { isOpenGoal } from "../model/goal.ts";
import { closingFlags, inBackground, qualification } from "./closing.ts";
import type { Command } from "./command.ts";
import { finish } from "./goal.ts";
import { move } from "./next.ts";
import { rootSession } from "./running.ts";

export const command: Command = {
  summary: "Pass every remaining gate, running what lacks a receipt",
  access: "runs",
  details: "It compares the change with the tree as the cycle began. With a goal and no cycle, it is `goal done`.",
  flags: closingFlags,
  run(context) {
    const { cycle, goal } = rootSession(context).work();
    if (!cycle && isOpenGoal(goal)) return finish(context);
    if (cycle && context.flag("background")) return inBackground(context, ["done"]);
    return move(context, { target: "done", why: qualification(context) });
  },
};
