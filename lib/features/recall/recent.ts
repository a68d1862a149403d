/** What a session is told of earlier ones when it starts. */
import { messageOf } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { inform, notify, type Verdict } from "../../runtime/verdict.ts";
import { fileKey } from "../../state/keys.ts";
import { refreshIfDue } from "./background.ts";
import { exclusionTest } from "./exclusions.ts";
import { repositoryOf, stampTime } from "./layout.ts";
import { type Listed, readList } from "./lists.ts";
import { afterCompaction, atStart, notRefreshed } from "./wording.ts";

export const listRecentSessions: Handler<"session-start"> = {
  id: "recent-sessions",
  feature: "recall",
  run({ source }, context) {
    // A resumed conversation still holds the list that it was given.
    const text = source === "resume" ? undefined : greeting(source === "compact", context);
    return [text !== undefined && inform(text), startRefresh(context)];
  },
};

function greeting(wasCompacted: boolean, context: HookContext): string | undefined {
  const { belay, session } = context;
  const sessions = visibleSessions(context);
  const age = Math.max(0, Date.now() - stampTime(session.home, "finished"));
  if (wasCompacted) return afterCompaction(sessions.slice(0, 2), age, belay);
  return sessions.length ? atStart(sessions.slice(0, 5), age, belay) : undefined;
}

/** The list may be older than a change of settings or the deletion of a transcript. */
function visibleSessions({ session, settings, harness, env }: HookContext): Listed[] {
  // Settings that cannot be read may hold exclusions.
  if (settings.recallProblems.length) return [];
  const { cross_harness, exclude } = settings.recall;
  const repository = repositoryOf(session.record.launchFolder);
  const isExcluded = exclude.length ? exclusionTest(exclude, repository, env) : () => false;
  return readList(session.home, repository).filter((listed) => {
    if (listed.id === fileKey(session.id)) return false;
    if (!cross_harness && listed.harness !== harness.name) return false;
    if ([listed.folder, realPath(listed.folder), repository].some(isExcluded)) return false;
    return statOf(listed.path) !== undefined;
  });
}

function startRefresh({ env }: HookContext): Verdict | undefined {
  try {
    refreshIfDue(env);
  } catch (error) {
    return notify(notRefreshed(messageOf(error)), { once: "recall-refresh" });
  }
}
