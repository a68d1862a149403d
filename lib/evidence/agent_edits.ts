/** Hooks tell a running check which files the agent writes meanwhile, so that none is taken for the check's own. */
import * as z from "zod/mini";
import { randomId } from "../base/digest.ts";
import { Document, type Format } from "../state/document.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import type { Store } from "../state/store.ts";

const openRunSchema = () =>
  z.object({
    id: z.string(),
    /** A run that is killed cannot take its entry away, so the entry lapses. */
    until: z.number(),
    /** Absolute paths of files or folders. */
    edited: z._default(z.array(z.string()), []),
  });

type OpenRun = z.infer<ReturnType<typeof openRunSchema>>;

const OPEN_RUNS: Format<{ runs: OpenRun[] }> = {
  version: 1,
  schema: () => z.object({ runs: z._default(z.array(openRunSchema()), []) }),
};

const openRuns = (store: Store) => new Document(store, `open-runs${DOCUMENT_ENDING}`, OPEN_RUNS);
const isLive = (run: OpenRun) => run.until > Date.now();

export function isCheckRunning(store: Store): boolean {
  return openRuns(store).read()?.runs.some(isLive) ?? false;
}

export async function reportAgentEdits(store: Store, paths: string[]): Promise<void> {
  if (!paths.length || !isCheckRunning(store)) return;
  await openRuns(store).update(({ runs }) => {
    for (const run of runs) run.edited = [...new Set([...run.edited, ...paths])];
  });
}

/** Collects the agent's edits for up to `longestMs`. The function that it gives ends that, and gives the paths. */
export async function collectAgentEdits(store: Store, longestMs: number): Promise<() => Promise<string[]>> {
  const id = randomId();
  await openRuns(store).update((stored) => {
    stored.runs = [...stored.runs.filter(isLive), { id, until: Date.now() + longestMs, edited: [] }];
  });
  return () =>
    openRuns(store).update((stored) => {
      const own = stored.runs.find((run) => run.id === id);
      stored.runs = stored.runs.filter((run) => run !== own);
      return own?.edited ?? [];
    });
}
