/** Keeps `.belay/` from growing for ever. */
import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import { hasOpenWork, WORK, type Work } from "../../model/work.ts";
import { recordDocument, type Session, sessionFolder, WORK_FILE } from "../../session/session.ts";
import { Document } from "../../state/document.ts";
import { isOwnName } from "../../state/names.ts";
import { StateError, type Store } from "../../state/store.ts";

/** These hold one file for each cycle or goal, named by its id. */
const BY_WORK = ["plans", "cycles", "records"];

/** Removes the sessions that have nothing open, and the files of closed work, once they are older than `keptMs`. */
export function pruneProject(session: Session, keptMs: number): void {
  const { project } = session;
  const isOld = (name: string) => Date.now() - Number(lstatOf(project.path(name))?.mtime ?? Date.now()) > keptMs;
  try {
    const folders = namesIn(project, "sessions");
    const oldFiles = BY_WORK.flatMap((folder) => namesIn(project, folder)).filter(isOld);
    const oldFolders = folders.filter((folder) => isOld(`${folder}/${WORK_FILE}`));
    if (!oldFiles.length && !oldFolders.length) return;

    const needed = new Set<string>();
    for (const folder of folders) {
      const work = new Document(project, `${folder}/${WORK_FILE}`, WORK).read();
      // Work on its way to another owner is in a parcel, and may need any plan.
      const others = namesIn(project, folder).filter((name) => !/\/work\.state$|\.lock$/.test(name));
      if (others.some((name) => name.endsWith("/parcel.state"))) return;
      const isSpent = oldFolders.includes(folder) && !others.length && work && isFinished(session, folder, work);
      if (isSpent) removeIfPresent(project.path(folder));
      else if (work) idsIn(work).forEach((id) => needed.add(id));
    }
    for (const name of oldFiles) {
      const [, id = ""] = name.split(/[/.]/);
      if (id && !needed.has(id) && isOwnName(name.replace(/\.lock$/, ""))) removeIfPresent(project.path(name));
    }
  } catch (error) {
    // What cannot be read may be open work, and may need any plan.
    if (!(error instanceof StateError)) throw error;
  }
}

function namesIn(store: Store, folder: string): string[] {
  return entriesOf(store.path(folder)).filter(({ isSymlink }) => !isSymlink).map(({ name }) => `${folder}/${name}`);
}

/** A session whose record still expects work would take the loss of its file for damage. */
function isFinished({ id, env }: Session, folder: string, work: Work): boolean {
  if (folder === sessionFolder(id) || hasOpenWork(work)) return false;
  return !recordDocument(folder.slice("sessions/".length), env).read()?.hasWork;
}

function idsIn({ cycle, closed, goal, history }: Work): string[] {
  const ofSteps = goal?.steps.map((step) => step.cycle) ?? [];
  return [cycle?.id, closed?.id, goal?.id, ...ofSteps, ...history.map(({ work }) => work)].flatMap((id) => id ?? []);
}
