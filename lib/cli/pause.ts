import { UsageError } from "../base/errors.ts";
import { pauseWork } from "../features/cycle/pause.ts";
import type { Command } from "./command.ts";
import { rootSession } from "./running.ts";

export const command: Command = {
  summary: "Let the agent stop with work open, until the user's next prompt",
  access: "records",
  usage: '"<why>"',
  args: [1, Infinity],
  async run(context) {
    const why = context.args.join(" ").trim();
    if (!why) throw new UsageError(`Say why: ${context.hint('pause "<why>"')}`);
    await pauseWork(rootSession(context), why);
    return {
      text: "Paused. Tell the user what you need and that the work is unverified, then stop.",
      json: { paused: why },
    };
  },
};
