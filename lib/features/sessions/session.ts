/** Keeps the session's record true. */
import { realPath } from "../../base/folders.ts";
import type { Event } from "../../harness/event.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { settingsNotices } from "../../runtime/settings_notices.ts";
import { notify, type Verdict } from "../../runtime/verdict.ts";
import { noteOpenWork, noteRecentSession } from "../../session/directory.ts";
import { remedyFor } from "../../session/session.ts";
import { migrateStore } from "../../state/migration.ts";
import { StateError } from "../../state/store.ts";

export const openSession: Handler<"session-start"> = {
  id: "open-session",
  runsWhenOff: true,
  async run(event, { session, harness, env }) {
    const isResumed = event.source === "resume";
    // A session can be resumed from another folder, where its sandbox will be; open work keeps it where it was.
    const followsHarness = isResumed && !session.record.hasWork && !session.readableWork()?.cycle;
    const launchFolder = followsHarness ? realPath(harness.launchFolder(event, env)) : session.record.launchFolder;
    await session.update((record) => {
      record.endedAt = undefined;
      record.launchFolder = launchFolder;
      record.transcript ??= event.transcript;
    });
    if (isResumed) await noteRecentSession(session);
    migrateStore(session.project.root);
  },
};

export const closeSession: Handler<"session-end"> = {
  id: "close-session",
  runsWhenOff: true,
  run: (_event, { session }) =>
    session.update((record) => {
      record.endedAt ??= Date.now();
    }),
};

/** Notes that there is work to lose, so that its loss is never taken for "idle", and reports work that is unreadable. */
export const watchWork: Handler = {
  id: "watch-work",
  run(event, context) {
    const { session } = context;
    try {
      const isOpen = hasOpenWork(session.work());
      return isOpen === session.record.hasWork ? undefined : noteOpenWork(session, isOpen);
    } catch (error) {
      return unreadableWork(error, event, context);
    }
  },
};

export const reportSettings: Handler = {
  id: "report-settings",
  run: (_event, { settings }) => settingsNotices(settings),
};

function unreadableWork(error: unknown, event: Event, { belay }: HookContext): Verdict {
  if (!(error instanceof StateError)) throw error;
  const text = `${error.message} No gate passes until that is mended: run \`${belay} ${remedyFor(error)}\`.`;
  // Each Stop that this lets go must say so.
  return notify(text, event.hook === "stop" ? {} : { once: error.message });
}
