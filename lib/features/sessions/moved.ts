/**
 * A project that was moved or renamed takes its `.belay/` along, while both stores know it by its old path. Each step
 * here can be repeated, and the sessions' records, which show that a move is due, change last.
 */
import { basename, dirname } from "@std/path/posix";
import * as z from "zod/mini";
import type { Env } from "../../base/env.ts";
import { entriesOf, ifPresent, lstatOf } from "../../base/files.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { projectRoot } from "../../base/repository.ts";
import { moveVault } from "../../checkpoint/moved.ts";
import { WORK, type Work } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";
import { notify } from "../../runtime/verdict.ts";
import { adoptSessions, possiblyBusySessions, repositoryFolder } from "../../session/directory.ts";
import { Session, sessionFolder, WORK_FILE } from "../../session/session.ts";
import { Document, type Format } from "../../state/document.ts";
import { folderKey } from "../../state/keys.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import { homeStore, projectStore, StateError } from "../../state/store.ts";

/** Where `.belay/` was when it was last looked at, which spares most sessions the search. */
const PLACE: Format<{ key?: string }> = { version: 1, schema: () => z.object({ key: z.optional(z.string()) }) };

/** The folders of `.belay/` that hold a file for each working tree. */
const BY_TREE = ["trees", "judgements"];

interface ProjectMove {
  from: string;
  to: string;
}

export const followMovedProject: Handler<"session-start"> = {
  id: "follow-moved-project",
  async run(event, { session, harness, env }) {
    if (!await followMove(realPath(harness.launchFolder(event, env)), env)) return;
    session.record = Session.open(session.id, env)?.record ?? session.record;
    return notify("This project was moved. Its sessions, open work and checkpoints have followed it.");
  },
};

/** Brings the stores up to date if the `.belay/` in `folder` came from somewhere else. True if it did. */
export async function followMove(folder: string, env: Env): Promise<boolean> {
  const store = projectStore(folder);
  const place = new Document(store, `place${DOCUMENT_ENDING}`, PLACE);
  try {
    const names = entriesOf(store.path("sessions")).map(({ name }) => name);
    if (!names.length || place.read()?.key === folderKey(folder)) return false;
    const known = names.flatMap((name) => openIfReadable(name, env) ?? []);
    // The folder may be another tool's.
    if (!known.length) return false;
    const strays = known.filter((session) => hasLeft(session, folder));
    const origins = Map.groupBy(strays, ({ record }) => record.launchFolder);
    for (const [origin, sessions] of origins) {
      await moveProject(widened({ from: origin, to: folder }, env), sessions, env);
    }
    await place.update((stored) => void (stored.key = folderKey(folder)));
    return strays.length > 0;
  } catch (error) {
    // A store that cannot be used is reported by whatever needs it.
    if (error instanceof StateError) return false;
    throw error;
  }
}

function openIfReadable(id: string, env: Env): Session | undefined {
  try {
    return Session.open(id, env);
  } catch (error) {
    if (error instanceof StateError) return undefined;
    throw error;
  }
}

/** A copy takes nothing from its original. A new project at the old path has none of the session's files. */
function hasLeft({ id, record, project }: Session, folder: string): boolean {
  if (record.launchFolder === folder) return false;
  if (!lstatOf(record.launchFolder)) return true;
  return record.endedAt !== undefined && !lstatOf(`${project.root}/${sessionFolder(id)}`);
}

/** A session may have been launched in a subfolder of the repository that moved. */
function widened(move: ProjectMove, env: Env): ProjectMove {
  const { from, to } = move;
  const isTop = to === projectRoot(to, env) || basename(from) !== basename(to);
  return isTop ? move : widened({ from: dirname(from), to: dirname(to) }, env);
}

async function moveProject({ from, to }: ProjectMove, found: Session[], env: Env): Promise<void> {
  const moved = (path: string) => isInside(from, path) ? to + path.slice(from.length) : path;
  // With something else at the old path, nothing tells which of the other sessions and checkpoints are whose.
  const isVacated = !lstatOf(from);
  const others = isVacated ? [...possiblyBusySessions(from, env)] : [];
  const sessions = [...others, ...found].filter(({ record }) => isInside(from, record.launchFolder));
  for (const { id, record } of sessions) await moveWorkFiles(id, moved(record.launchFolder), { from, to }, moved);
  if (isVacated) await moveVault(from, to, env, moved);
  copyRepositoryFiles({ from, to }, env);
  await adoptSessions(to, sessions, env);
  for (const session of sessions) {
    await session.update((record) => {
      record.launchFolder = moved(record.launchFolder);
    });
  }
}

async function moveWorkFiles(id: string, launchFolder: string, move: ProjectMove, moved: (path: string) => string) {
  const store = projectStore(launchFolder);
  for (const folder of BY_TREE) {
    const pathFor = (root: string) => store.path(`${folder}/${folderKey(root)}${DOCUMENT_ENDING}`);
    if (!lstatOf(pathFor(move.to))) ifPresent(() => Deno.renameSync(pathFor(move.from), pathFor(move.to)));
  }
  const document = new Document(store, `${sessionFolder(id)}/${WORK_FILE}`, WORK);
  try {
    if (document.read()) await document.update((work) => movePaths(work, moved));
  } catch (error) {
    // One session's damaged state is no reason to leave the others behind.
    if (!(error instanceof StateError)) throw error;
  }
}

function movePaths({ cycle, goal, closed }: Work, moved: (path: string) => string): void {
  for (const place of [cycle, goal, cycle?.start, goal?.start, closed?.start]) {
    if (place) place.root = moved(place.root);
  }
  if (cycle?.origin) cycle.origin = moved(cycle.origin);
  if (closed?.tree) closed.tree = moved(closed.tree);
}

/** The reviewers' verdicts, and what the user accepted and confirmed. */
function copyRepositoryFiles({ from, to }: ProjectMove, env: Env): void {
  const home = homeStore(env);
  const source = home.path(repositoryFolder(from, env));
  const target = home.makeFolder(repositoryFolder(to, env));
  for (const { name } of entriesOf(source)) {
    const isWanted = name.endsWith(".json") && name !== "sessions.json" && !lstatOf(`${target}/${name}`);
    if (isWanted) Deno.copyFileSync(`${source}/${name}`, `${target}/${name}`);
  }
}
