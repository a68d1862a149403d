/** Which session created each scheduled job, for the jobs of which the harness keeps no record. */
import * as z from "zod/mini";
import { pushBounded } from "../../base/lists.ts";
import { repositoryDocument } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import type { Document, Format } from "../../state/document.ts";

interface Creators {
  jobs: { id: string; session: string }[];
}

const CREATORS: Format<Creators> = {
  version: 1,
  schema: () => z.object({ jobs: z._default(z.array(z.object({ id: z.string(), session: z.string() })), []) }),
};

function creators({ record, env }: Session): Document<Creators> {
  return repositoryDocument(record.launchFolder, env, "scheduled_jobs.json", CREATORS);
}

export function noteCreator(id: string, session: Session): Promise<void> {
  return creators(session).update(({ jobs }) => pushBounded(jobs, { id, session: session.id }, 200));
}

export function creatorOf(id: string, session: Session): string | undefined {
  return creators(session).readOrEmpty().jobs.findLast((job) => job.id === id)?.session;
}
