/** Finds sessions without reading all that there have ever been. */
import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { pushBounded } from "../base/lists.ts";
import { projectRepository } from "../base/repository.ts";
import { Document, type Format } from "../state/document.ts";
import { folderKey } from "../state/keys.ts";
import { homeStore, StateError } from "../state/store.ts";
import { Session } from "./session.ts";

const recentSchema = () =>
  z.object({
    /** The latest sessions, oldest first. */
    ids: z._default(z.array(z.string()), []),
    /** The sessions that a hook last saw with open work. */
    open: z._default(z.array(z.string()), []),
  });
type Recent = z.infer<ReturnType<typeof recentSchema>>;

const RECENT: Format<Recent> = { version: 1, schema: recentSchema };
const RECENT_LIMIT = 50;

/** A file in the home store that all sessions and worktrees of the repository around `folder` share. */
export function repositoryDocument<T extends object>(
  folder: string,
  env: Env,
  name: string,
  format: Format<T>,
): Document<T> {
  return new Document(homeStore(env), `${repositoryFolder(folder, env)}/${name}`, format);
}

export function repositoryFolder(folder: string, env: Env): string {
  const key = folderKey(projectRepository(folder, env)?.mainRoot ?? folder);
  return `repositories/${key}`;
}

/** Lists sessions from a project's old path under its new one, before any that have started there. */
export function adoptSessions(folder: string, sessions: Session[], env: Env): Promise<void> {
  const records = sessions.map(({ record }) => record).sort((a, b) => a.startedAt - b.startedAt);
  const joined = (adopted: typeof records, own: string[]) =>
    [...new Set([...adopted.map(({ id }) => id), ...own])].slice(-RECENT_LIMIT);
  return recentDocument(folder, env).update((recent) => {
    recent.ids = joined(records, recent.ids);
    recent.open = joined(records.filter(({ hasWork }) => hasWork), recent.open);
  });
}

export function noteRecentSession({ id, record, env }: Session): Promise<void> {
  return recentDocument(record.launchFolder, env).update((recent) => {
    recent.ids = recent.ids.filter((other) => other !== id);
    pushBounded(recent.ids, id, RECENT_LIMIT);
  });
}

/** Records whether a session has open work, which keeps it findable however many start after it. */
export async function noteOpenWork(session: Session, isOpen: boolean): Promise<void> {
  const { id, record, env } = session;
  try {
    await recentDocument(record.launchFolder, env).update((recent) => {
      recent.open = recent.open.filter((other) => other !== id);
      if (isOpen) pushBounded(recent.open, id, RECENT_LIMIT);
    });
  } finally {
    await session.update((stored) => {
      stored.hasWork = isOpen;
    });
  }
}

/** The latest sessions of the repository around `folder`, the last to start first. Unreadable ones are left out. */
export function recentSessions(folder: string, env: Env): Generator<Session> {
  return opened(recentDocument(folder, env).readOrEmpty().ids.reverse(), env);
}

/** The sessions that may have open work: those that a hook saw with some, and the `latest` few, where none may have yet. */
export function possiblyBusySessions(folder: string, env: Env, latest = RECENT_LIMIT): Generator<Session> {
  const { ids, open } = recentDocument(folder, env).readOrEmpty();
  const recent = ids.reverse().filter((id, index) => index < latest || open.includes(id));
  return opened(new Set([...recent, ...open.reverse()]), env);
}

function recentDocument(folder: string, env: Env): Document<Recent> {
  return repositoryDocument(folder, env, "sessions.json", RECENT);
}

function* opened(ids: Iterable<string>, env: Env): Generator<Session> {
  for (const id of ids) {
    try {
      const session = Session.open(id, env);
      if (session) yield session;
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
    }
  }
}
