import { BelayError, UsageError } from "../base/errors.ts";
import { realPath } from "../base/folders.ts";
import type { GuardCaller } from "../features/guards/commands.ts";
import { HARNESS_NAMES, type HarnessName, isHarnessName } from "../harness/names.ts";
import { recentSessions } from "../session/directory.ts";
import { Session } from "../session/session.ts";
import type { CommandContext, Flag } from "./command.ts";

export const HARNESS_FLAG: Record<string, Flag> = {
  harness: { value: HARNESS_NAMES.join("|"), help: "Judge as in this harness (default: the session's)" },
};

/**
 * On whose behalf `explain` and `mcp` judge. Each call of the result reads the session afresh.
 * With `orRunning`, an unnamed session is the newest that was launched here and has not ended.
 */
export function callerOf(context: CommandContext, { orRunning = false } = {}): () => GuardCaller {
  const { cwd, env } = context;
  const harness = statedHarness(context);
  const isRunningHere = ({ record }: Session) =>
    !record.endedAt && record.launchFolder === realPath(cwd) && (harness ?? record.harness) === record.harness;
  // A session that the user names must exist. Any other only adds to what the guards know.
  if (context.option("session")) context.session();
  return () => {
    try {
      const named = context.namedSession();
      const session = named
        ? Session.open(named.id, env)
        : (orRunning ? [...recentSessions(cwd, env)] : []).find(isRunningHere);
      return { cwd, env, harness, session };
    } catch (error) {
      if (error instanceof BelayError) return { cwd, env, harness };
      throw error;
    }
  };
}

function statedHarness(context: CommandContext): HarnessName | undefined {
  const name = context.option("harness");
  if (name === undefined || isHarnessName(name)) return name;
  throw new UsageError(`--harness takes ${HARNESS_NAMES.join(", ")}.`);
}
