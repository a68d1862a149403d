import { UsageError } from "../base/errors.ts";
import { bullets, lines } from "../base/text.ts";
import { removedByReset, resetSession } from "../features/sessions/reset.ts";
import type { Command } from "./command.ts";
import { rootSession } from "./running.ts";

export const command: Command = {
  summary: "Clear this session's state",
  access: "asks",
  usage: "--state",
  details: "An open cycle or goal ends as abandoned. Plans, receipts, verdicts, pinned checks and checkpoints stay.",
  flags: { "state": { help: "Required, to say what is cleared" }, "dry-run": { help: "Only say what would go" } },
  async run(context) {
    if (!context.flag("state")) throw new UsageError(`Say what to reset: ${context.hint("reset --state")}`);
    const session = rootSession(context);
    const removed = removedByReset(session);
    const dryRun = context.flag("dry-run");
    const json = { session: session.id, removed, dryRun };
    if (!removed.length) return { text: "There is nothing to remove.", json };
    if (!dryRun) await resetSession(session);
    const heading = `${dryRun ? "This would remove" : "This removes"}, from this session alone:`;
    return { text: lines(heading, bullets(removed)), json };
  },
};
