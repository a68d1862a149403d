/** Only copies that the session has put in a temporary folder or a cache, where a delete would otherwise pass. */
import * as z from "zod/mini";
import { infoOf } from "../../../base/disk.ts";
import { ancestors, isInside } from "../../../base/folders.ts";
import { type Session, sessionFolder } from "../../../session/session.ts";
import type { Format } from "../../../state/document.ts";
import { Journal } from "../../../state/journal.ts";
import type { GuardContext } from "../context.ts";
import type { LostFile } from "./search.ts";
import { type LossTarget, scratchTest, worthKeeping } from "./targets.ts";

const parkedSchema = () => z.object({ path: z.string(), origin: z.string(), size: z.number() });

type ParkedFile = z.infer<ReturnType<typeof parkedSchema>>;

/** A file or folder that a call leaves only at `keptAt`. */
interface Departure {
  path: string;
  keptAt: string;
}

const PARKED_FILE: Format<ParkedFile> = { version: 1, schema: parkedSchema };
const MOST_FILES = 200;

function parkedFiles(session: Session): Journal<ParkedFile> {
  return new Journal(session.home, `${sessionFolder(session.id)}/parked.jsonl`, PARKED_FILE);
}

export async function noteParked(relocations: Departure[], session: Session, context: GuardContext): Promise<void> {
  const isScratch = scratchTest(context);
  const parking = relocations.filter(({ keptAt }) => isScratch(keptAt));
  if (parking.length === 0) return;
  const journal = parkedFiles(session);
  const note = async (file: ParkedFile) => {
    const from = parking.find(({ path }) => isInside(path, file.path));
    if (from) await journal.append({ ...file, path: from.keptAt + file.path.slice(from.path.length) });
  };
  for (const movedOn of journal.read()) await note(movedOn);

  const targets = worthKeeping(parking.map(({ path }) => ({ path, verb: "deletes" })), context);
  const { LossSearch } = await import("./search.ts");
  let count = 0;
  for await (const { path } of new LossSearch(context).lostWith(targets)) {
    await note({ path, origin: path, size: infoOf(path)?.size ?? 0 });
    if (++count === MOST_FILES) break;
  }
}

/** The parked files among `targets` that are not back where they came from. */
export function parkedAmong(targets: LossTarget[], { session }: GuardContext): LostFile[] {
  if (!session || targets.length === 0) return [];
  return parkedFiles(session).read().flatMap((file) => {
    const path = holderOf(file.path);
    if (!path || infoOf(file.origin)?.size === file.size) return [];
    const target = targets.find((target) => isInside(target.path, path) && (target.picks?.(path) ?? true));
    return target ? [{ path, verb: target.verb, exposure: "parked" as const }] : [];
  });
}

/** The path itself, or the archive that it was packed into. */
function holderOf(path: string): string | undefined {
  return infoOf(path) ? path : ancestors(path).find((above) => infoOf(above)?.isFile);
}
