import type { Env } from "../../base/env.ts";
import { lstatOf } from "../../base/files.ts";
import { invocations } from "../../session/invocations.ts";
import type { Session } from "../../session/session.ts";
import { sessionsIn } from "./trees.ts";

/** A harness that is killed never says that its session ended, so silence has to. */
const QUIET_MS = 30 * 60_000;

/** The sessions whose hooks have lately run in a working tree, and that have not ended or handed their work over. */
export function sessionsAtWork(root: string, env: Env): Session[] {
  return sessionsIn(root, env).filter((session) => {
    const activeAt = timeOf(session.home.path(invocations(session.id, env).name));
    const hasLeft = session.readableWork()?.handedTo && activeAt <= timeOf(session.workDocument.path);
    return !session.record.endedAt && !hasLeft && Date.now() - activeAt < QUIET_MS;
  });
}

function timeOf(path: string): number {
  return lstatOf(path)?.mtime?.getTime() ?? 0;
}
