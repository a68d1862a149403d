/** Finds sessions without reading all that there have ever been. */
import * as v from "valibot";
import type { Env } from "../base/env.ts";
import { findRepository } from "../base/repository.ts";
import { Document, type Format } from "../state/document.ts";
import { folderKey } from "../state/keys.ts";
import { list, pushBounded, text } from "../state/schema.ts";
import { homeStore, StateError } from "../state/store.ts";
import { Session } from "./session.ts";

const RECENT: Format<{ ids: string[] }> = { version: 1, schema: () => v.object({ ids: list(text) }) };
const RECENT_LIMIT = 50;

/** A file in the home store that all sessions and worktrees of the repository around `folder` share. */
export function repositoryDocument<T extends object>(
  folder: string,
  env: Env,
  name: string,
  format: Format<T>,
): Document<T> {
  const key = folderKey(findRepository(folder)?.mainRoot ?? folder);
  return new Document(homeStore(env), `repositories/${key}/${name}`, format);
}

export function noteRecentSession({ id, record, env }: Session): Promise<void> {
  return repositoryDocument(record.launchFolder, env, "sessions.json", RECENT).update((recent) => {
    recent.ids = recent.ids.filter((other) => other !== id);
    pushBounded(recent.ids, id, RECENT_LIMIT);
  });
}

/** The latest sessions of the repository around `folder`, the last to start first. Unreadable ones are left out. */
export function* recentSessions(folder: string, env: Env): Generator<Session> {
  for (const id of repositoryDocument(folder, env, "sessions.json", RECENT).readOrEmpty().ids.reverse()) {
    try {
      const session = Session.open(id, env);
      if (session) yield session;
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
    }
  }
}
