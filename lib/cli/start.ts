import type { Command } from "./command.ts";
import { start } from "./moving.ts";

export const command: Command = {
  summary: "Open a cycle: plan, audit, build, check",
  usage: '"<task>"',
  details: "Under a goal, the task defaults to the goal's next step.",
  args: [0, Infinity],
  flags: { interview: { help: "Begin by settling the goal, the constraints and the success criteria" } },
  run: (context) => start(context, context.args, context.flag("interview") ? "interview" : "plan"),
};
