/** What the commands that look back share. */
import { projectRoot } from "../base/repository.ts";
import { realPath } from "../base/folders.ts";
import { shellWord } from "../base/text.ts";
import { describeSession, earlierWork, shortId } from "../features/report/sessions.ts";
import { followMove } from "../features/sessions/moved.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import type { Session } from "../session/session.ts";
import type { CommandContext } from "./command.ts";

/** For a session that has done nothing yet: where the latest work here is to be found. */
export function pointerToEarlierWork({ belay }: CommandContext, session: Session) {
  const earlier = earlierWork(session);
  if (!earlier) return { earlier: null };
  const text = `Earlier here: ${describeSession(earlier)}. To see it: ${belay} report ${
    shellWord(shortId(earlier.id))
  }`;
  return { text, earlier: earlier.id };
}

/** The user may look at a moved project before any session has started there. In an agent's shell, one has. */
export async function followMoveInTerminal({ cwd, env, option }: CommandContext): Promise<void> {
  if (shellIdentities(env).length > 0 || option("session")) return;
  const here = realPath(cwd);
  for (const folder of new Set([here, projectRoot(here, env)])) await followMove(folder, env);
}
