/** Keeps the session's record true. */
import { realPath } from "../base/paths.ts";
import { hasOpenWork } from "../model/work.ts";
import type { Handler } from "../runtime/hook.ts";
import { notify } from "../runtime/verdict.ts";
import { noteOpenWork, noteRecentSession } from "../session/directory.ts";
import { remedyFor } from "../session/session.ts";
import { StateError } from "../state/store.ts";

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
      if (isOpen === session.record.hasWork) return;
      return noteOpenWork(session, isOpen).finally(() => session.update((record) => record.hasWork = isOpen));
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
      const text = `${error.message} No gate passes until that is mended: run \`${context.belay} ${
        remedyFor(error)
      }\`.`;
      // Each Stop that this lets go must say so.
      return notify(text, event.hook === "stop" ? {} : { once: error.message });
    }
  },
};

export const reportSettings: Handler = {
  id: "report-settings",
  run: (_event, { settings: { problems, ignored } }) => [
    ...problems.map((problem) =>
      notify(`${problem}. That file is not applied; the guards stay on.`, { once: problem })
    ),
    ...ignored.map((key) =>
      notify(`This project's belay.toml may not set ${key}, so that is ignored.`, { once: `ignored:${key}` })
    ),
  ],
};

export const applyReset: Handler = {
  id: "apply-reset",
  run(_event, { session }) {
    if (!session.readableWork()?.requests.some(({ kind }) => kind === "reset")) return;
    return Promise.all([import("../session/requests.ts"), import("./reset.ts")])
      .then(async ([{ takeRequests }, { clearRecord }]) => {
        if ((await takeRequests(session, "reset")).length) await clearRecord(session);
      });
  },
};

export const pruneSessions: Handler<"session-end"> = {
  id: "prune-sessions",
  async run(_event, { session }) {
    const { pruneOldSessions, pruneSettingsCaches } = await import("./prune.ts");
    pruneOldSessions(session);
    pruneSettingsCaches(session);
  },
};
