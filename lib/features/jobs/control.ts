import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { isLocked } from "../../lock.ts";
import { currentJobs, type Job, jobFile } from "../../session/jobs.ts";
import type { Session } from "../../session/session.ts";
import type { Store } from "../../state/store.ts";

/** Longer than a runner takes to notice the request and to end a command that ignores SIGTERM. */
const CANCEL_WAIT_MS = 15_000;
/** The longest delay that a timer takes: 24 days. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** The session's own jobs, or with `all` those of every session in its folder. */
export function listJobs(session: Session, { all }: { all: boolean }): Promise<Job[]> {
  return currentJobs(session.project, (job) => all || job.session === session.id);
}

export async function findJob(store: Store, id: string): Promise<Job> {
  const [job] = await currentJobs(store, (job) => job.id === id);
  if (!job) throw new BelayError(`There is no job ${quoted(id)} in ${store.root}.`);
  return job;
}

/** The job once it has ended, or as it stands after `waitMs`. */
export async function waitForJob(store: Store, job: Job, waitMs: number): Promise<Job> {
  if (job.status !== "running") return job;
  await isLocked(jobFile(store, job.id, "lock"), Math.min(waitMs, LONGEST_WAIT_MS));
  return await findJob(store, job.id);
}

/** Asks the runner to end the job. A stored pid could name another process by now, so nothing is signalled. */
export async function cancelJob(store: Store, job: Job): Promise<Job> {
  if (job.status === "running") Deno.writeTextFileSync(jobFile(store, job.id, "cancel"), "", { mode: 0o600 });
  const now = await waitForJob(store, job, CANCEL_WAIT_MS);
  if (now.status === "running") throw new BelayError(`The runner of job ${job.id} has not answered yet.`);
  return now;
}
