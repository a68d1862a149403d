/** What `done` and `goal done` share. */
import { UsageError } from "../base/errors.ts";
import { ownExecutable } from "../base/executable.ts";
import { startJob } from "../features/jobs/start.ts";
import type { CommandContext, Flag, Result } from "./command.ts";

export const closingFlags: Record<string, Flag> = {
  qualified: { value: "why", help: "Close with findings open. The user is told each one, and your reason" },
  background: { help: "Run as a background job, for a slow suite" },
};

/** The agent's reason for closing with findings open, if it gave the flag. */
export function qualification(context: CommandContext): string | undefined {
  const why = context.option("qualified")?.trim();
  if (why === "" || why === "<why>") throw new UsageError("--qualified needs your reason, which the user is told.");
  return why;
}

/** Runs the command that `words` name as a job. */
export function inBackground(context: CommandContext, words: string[]): Promise<Result> {
  const why = qualification(context);
  const flags = [`--session=${context.session().id}`, ...(why ? [`--qualified=${why}`] : [])];
  return startJob(context, [ownExecutable() ?? "belay", ...words, ...flags], `belay ${words.join(" ")}`);
}
