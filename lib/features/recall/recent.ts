/** What a session is told of earlier ones when it starts. */
import { messageOf } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";
import type { Event } from "../../harness/event.ts";
import type { HookContext, Reply } from "../../runtime/hook.ts";
import { inform, notify, type Verdict } from "../../runtime/verdict.ts";
import { fileKey } from "../../state/keys.ts";
import { refreshIfDue } from "./background.ts";
import { repositoryOf, stampTime } from "./layout.ts";
import { type Listed, readList } from "./lists.ts";
import { afterCompaction, atStart, notRefreshed } from "./wording.ts";

export async function greet({ source }: Event<"session-start">, context: HookContext): Promise<Reply> {
  // A resumed conversation still holds the list that it was given.
  const text = source === "resume" ? undefined : await greeting(source === "compact", context);
  return [text !== undefined && inform(text), startRefresh(context)];
}

async function greeting(wasCompacted: boolean, context: HookContext): Promise<string | undefined> {
  const { belay, session } = context;
  const sessions = await visibleSessions(context);
  const age = Math.max(0, Date.now() - stampTime(session.home, "finished"));
  if (wasCompacted) return afterCompaction(sessions.slice(0, 2), age, belay);
  return sessions.length ? atStart(sessions.slice(0, 5), age, belay) : undefined;
}

/** The list may be older than a change of settings or the deletion of a transcript. */
async function visibleSessions({ session, settings, harness, env }: HookContext): Promise<Listed[]> {
  // Settings that cannot be read may hold exclusions.
  if (settings.recallProblems.length) return [];
  const { cross_harness, exclude } = settings.recall;
  const repository = repositoryOf(session.record.launchFolder);
  const isExcluded = exclude.length
    ? (await import("./exclusions.ts")).exclusionTest(exclude, repository, env)
    : undefined;
  return readList(session.home, repository).filter((listed) =>
    listed.id !== fileKey(session.id) && (cross_harness || listed.harness === harness.name) &&
    !(isExcluded && [listed.folder, realPath(listed.folder), repository].some(isExcluded)) && statOf(listed.path)
  );
}

function startRefresh({ env }: HookContext): Verdict | undefined {
  try {
    refreshIfDue(env);
  } catch (error) {
    return notify(notRefreshed(messageOf(error)), { once: "recall-refresh" });
  }
}
