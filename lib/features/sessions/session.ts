/** Keeps the session's record true. */
import { realPath } from "../../base/folders.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";
import { settingsNotices } from "../../runtime/settings_notices.ts";
import { noteOpenWork, noteRecentSession } from "../../session/directory.ts";
import { migrateStore } from "../../state/migration.ts";
import { unreadableWork } from "./notices.ts";

export const openSession: Handler<"session-start"> = {
  id: "open-session",
  runsWhenOff: true,
  async run(event, { session, harness, env }) {
    const isResumed = event.source === "resume";
    // A session can be resumed from another folder, where its sandbox will be; open work keeps it where it was.
    const moves = isResumed && !session.record.hasWork && !session.readableWork()?.cycle;
    const launchFolder = moves ? realPath(harness.launchFolder(event, env)) : session.record.launchFolder;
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
  run: (_event, { session }) => session.update((record) => void (record.endedAt ??= Date.now())),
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

export const applyReset: Handler = {
  id: "apply-reset",
  run(_event, { session }) {
    if (!session.readableWork()?.requests.some(({ kind }) => kind === "reset")) return;
    return import("./reset.ts").then(({ applyRequestedReset }) => applyRequestedReset(session));
  },
};

export const pruneSessions: Handler<"session-end"> = {
  id: "prune-sessions",
  async run(_event, { session }) {
    const { pruneOldSessions } = await import("./prune.ts");
    pruneOldSessions(session);
  },
};
