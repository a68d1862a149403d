/** A log of how each file stood just before one of the session's calls wrote to it. */
import * as z from "zod/mini";
import { infoOf } from "../../base/disk.ts";
import type { Handler } from "../../runtime/hook.ts";
import { type Session, sessionFolder } from "../../session/session.ts";
import type { Format } from "../../state/document.ts";
import { Journal } from "../../state/journal.ts";

const sessionWriteSchema = () =>
  z.object({
    path: z.string(),
    /** When the file that was there had last changed. Absent if the call made a new one. */
    foundChangedAt: z.optional(z.number()),
  });

export type SessionWrite = z.infer<ReturnType<typeof sessionWriteSchema>>;

const SESSION_WRITE: Format<SessionWrite> = { version: 1, schema: sessionWriteSchema };
const MOST_PATHS = 200;

export function sessionWrites(session: Session): Journal<SessionWrite> {
  return new Journal(session.home, `${sessionFolder(session.id)}/writes.jsonl`, SESSION_WRITE);
}

export const noteWrites: Handler<"pre-tool-use"> = {
  id: "note-writes",
  feature: "guards",
  actors: "all",
  async run({ call }, context) {
    if (!["shell", "edit", "patch"].includes(call.kind) || context.isRefused()) return;
    const { writes, deletes, folders } = await context.effects();
    // What is moved, copied or packed into a new file is as old as it was before.
    const carried = [
      ...deletes.filter(({ moved, survives = moved }) => survives),
      ...writes.filter(({ replaces }) => replaces === false),
    ].slice(0, MOST_PATHS).map(({ path }) => path);
    const carriedTimes = carried.flatMap((path) => changeTimeOf(path) ?? []);
    const paths = new Set([...folders, ...writes.map(({ path }) => path)]);
    for (const path of [...paths].slice(0, MOST_PATHS)) {
      const times = carried.includes(path) ? [] : [changeTimeOf(path) ?? [], carriedTimes].flat();
      const foundChangedAt = times.length > 0 ? Math.min(...times) : undefined;
      await sessionWrites(context.session).append({ path, foundChangedAt });
    }
  },
};

function changeTimeOf(path: string): number | undefined {
  return infoOf(path)?.mtime?.getTime();
}
