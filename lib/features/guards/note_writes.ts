/** Notes, before a call, what later calls must know of the files that it writes and moves. */
import { infoOf } from "../../base/disk.ts";
import type { Handler } from "../../runtime/hook.ts";
import { guardContextOf } from "./context.ts";
import { noteParked } from "./files/parked.ts";
import { sessionWrites } from "./session_writes.ts";

const MOST_PATHS = 200;

export const noteWrites: Handler<"pre-tool-use"> = {
  id: "note-writes",
  feature: "guards",
  actors: "all",
  async run({ call, cwd, actor }, context) {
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
    const relocations = [...deletes, ...writes].flatMap(({ path, keptAt }) => keptAt ? [{ path, keptAt }] : []);
    if (relocations.length === 0) return;
    const { env, settings, session } = context;
    const guardContext = guardContextOf({ cwd, actor, env, settings, session, belay: () => context.belay });
    await noteParked(relocations, session, guardContext);
  },
};

function changeTimeOf(path: string): number | undefined {
  return infoOf(path)?.mtime?.getTime();
}
