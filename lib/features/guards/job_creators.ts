/** Which session created each scheduled job, for the jobs of which the harness keeps no record. */
import * as z from "zod/mini";
import { pushBounded } from "../../base/lists.ts";
import type { Handler } from "../../runtime/hook.ts";
import { repositoryDocument } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import type { Document, Format } from "../../state/document.ts";

const creatorsSchema = () =>
  z.object({
    jobs: z._default(z.array(z.object({ id: z.string(), session: z.string() })), []),
  });

type Creators = z.infer<ReturnType<typeof creatorsSchema>>;

const CREATORS: Format<Creators> = { version: 1, schema: creatorsSchema };
const MAX_JOBS = 200;

function creators({ record, env }: Session): Document<Creators> {
  return repositoryDocument(record.launchFolder, env, "scheduled_jobs.json", CREATORS);
}

export const noteScheduledJob: Handler<"post-tool-use"> = {
  id: "scheduled-job",
  feature: "guards",
  run({ call, result }, { session }) {
    const id = result.jobId;
    if (call.kind !== "schedule" || call.verb !== "create" || result.failed || !id) return;
    return creators(session).update(({ jobs }) => pushBounded(jobs, { id, session: session.id }, MAX_JOBS));
  },
};

export function creatorOf(id: string, session: Session): string | undefined {
  return creators(session).readOrEmpty().jobs.findLast((job) => job.id === id)?.session;
}
