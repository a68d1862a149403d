/** The files in `.belay/` that make up a session's work, and how a checkpoint carries them. */
import { dirname } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { entriesOf, ifPresent, lstatOf, replaceFile } from "../../base/files.ts";
import type { Attachment } from "../../checkpoint/extras.ts";
import { hasOpenWork, type Work } from "../../model/work.ts";
import type { Session } from "../../session/session.ts";
import { folderKey } from "../../state/keys.ts";
import { DOCUMENT_ENDING, planName } from "../../state/names.ts";
import { StateError, type Store } from "../../state/store.ts";
import { sessionsIn } from "./trees.ts";

/** These belong to the working tree, not to one session. */
const SHARED_FOLDERS = ["receipts", "trees"];
const LARGEST_BYTES = 16 * 2 ** 20;

/** The plan, and what was noted of the tree when the cycle and the goal began. */
function cycleFiles({ cycle, goal }: Work): string[] {
  const noted = [cycle, goal].flatMap((begun) => begun ? [`cycles/${begun.id}${DOCUMENT_ENDING}`] : []);
  return cycle ? [planName(cycle.id), ...noted] : noted;
}

export function isSupportingFile(name: string, work: Work): boolean {
  return SHARED_FOLDERS.includes(dirname(name)) || cycleFiles(work).includes(name);
}

/** The names of the files that open work relies on, beside the session's own document. */
export function supportingFiles(store: Store, work: Work): string[] {
  if (!hasOpenWork(work)) return [];
  const shared = SHARED_FOLDERS.flatMap((folder) =>
    entriesOf(store.path(folder))
      .filter(({ isFile, name }) => isFile && !/\.(?:lock|belay-tmp)$/.test(name))
      .map(({ name }) => `${folder}/${name}`)
  );
  return [...cycleFiles(work), ...shared];
}

export function readStored(store: Store, name: string): Uint8Array | undefined {
  const path = store.path(name);
  const info = lstatOf(path);
  return info?.isFile && info.size <= LARGEST_BYTES ? ifPresent(() => Deno.readFileSync(path)) : undefined;
}

export function writeStored(store: Store, name: string, content: Uint8Array): void {
  store.makeFolder(dirname(name));
  replaceFile(store.path(name), content);
}

/** What the names of a session's files start with in an attachment, as one tree can hold several `.belay/` folders. */
export function attachedPrefix({ record }: Session): string {
  return `${folderKey(record.launchFolder)}/`;
}

/** The work of every session in the tree, so that it makes no difference which of them takes the checkpoint. */
export function attachWork(root: string, env: Env, actor?: Session): Attachment {
  const attachment: Attachment = new Map();
  const sessions = sessionsIn(root, env);
  if (actor && !sessions.some(({ id }) => id === actor.id)) sessions.push(actor);
  for (const session of sessions) {
    try {
      const { project, workDocument } = session;
      const work = workDocument.read();
      if (!work) continue;
      // A request is applied once, so none may come back with the work.
      const lasting = new TextEncoder().encode(workDocument.serialize({ ...work, requests: [] }));
      if (work.history.length > 0 || hasOpenWork(work)) {
        attachment.set(attachedPrefix(session) + workDocument.name, lasting);
      }
      for (const name of supportingFiles(project, work)) {
        const content = attachment.get(attachedPrefix(session) + name) ?? readStored(project, name);
        if (content) attachment.set(attachedPrefix(session) + name, content);
      }
    } catch (error) {
      // Damaged state is reported elsewhere, and must not cost the user a checkpoint of their files.
      if (!(error instanceof StateError)) throw error;
    }
  }
  return attachment;
}
