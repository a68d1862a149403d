/** The background jobs of one launch folder. They share one file, so that claiming or adopting several is one write. */
import * as z from "zod/mini";
import { isLocked } from "../lock.ts";
import { idSchema } from "../model/cycle.ts";
import { Document, type Format } from "../state/document.ts";
import { copiesSetAside } from "../state/migration.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import type { Store } from "../state/store.ts";
import type { Session } from "./session.ts";

export const jobSchema = () =>
  z.object({
    id: idSchema(),
    /** The session that is told when the job ends. */
    session: z.string(),
    command: z.string(),
    status: z.enum(["running", "succeeded", "failed", "cancelled"]),
    startedAt: z.number(),
    endedAt: z.optional(z.number()),
    exitCode: z.optional(z.number()),
    /** Why a failed job has no exit code. */
    problem: z.optional(z.string()),
    delivered: z._default(z.boolean(), false),
  });
export type Job = z.infer<ReturnType<typeof jobSchema>>;

const JOBS: Format<{ jobs: Job[] }> = {
  version: 1,
  schema: () => z.object({ jobs: z._default(z.array(jobSchema()), []) }),
};

export const JOBS_FOLDER = "jobs";

/** Asking after a held lock parks one of the runtime's 32 threads until the lock is free. */
const PROBE_LIMIT = 16;

export function jobsDocument(store: Store): Document<{ jobs: Job[] }> {
  return new Document(store, `${JOBS_FOLDER}/jobs${DOCUMENT_ENDING}`, JOBS);
}

/** The runner holds `lock` while it lives, writes `log` and `log.old`, and stops once `cancel` exists. */
export function jobFile(store: Store, id: string, kind: "lock" | "log" | "log.old" | "cancel"): string {
  return store.path(`${JOBS_FOLDER}/${id}.${kind}`);
}

/** The records as they stand, oldest first. One that says "running" may have lost its runner. */
export function storedJobs(store: Store): Job[] {
  return jobsDocument(store).read()?.jobs ?? [];
}

/** Whether a job has yet to be delivered to the session. */
export function awaitsJobs(session: Session): boolean {
  return storedJobs(session.project).some((job) => !job.delivered && job.session === session.id);
}

/** The wanted jobs, oldest first, after failing each whose runner no longer holds its lock. */
export async function currentJobs(store: Store, isWanted: (job: Job) => boolean): Promise<Job[]> {
  const wanted = storedJobs(store).filter(isWanted);
  const running = wanted.filter((job) => job.status === "running").slice(0, PROBE_LIMIT);
  const alive = await Promise.all(running.map((job) => isLocked(jobFile(store, job.id, "lock"))));
  const gone = running.filter((_, index) => !alive[index]).map((job) => job.id);
  if (!gone.length) return wanted;
  return await jobsDocument(store).update(({ jobs }) => {
    // A runner stores its result before it lets go of the lock, so only a killed one is still "running" here.
    const killed = { status: "failed", endedAt: Date.now(), problem: "its runner was killed" };
    for (const job of jobs.filter((job) => gone.includes(job.id) && job.status === "running")) {
      Object.assign(job, endingSetAside(store, job.id) ?? killed);
    }
    return jobs.filter(isWanted);
  });
}

/** A runner that began before an upgrade stores its result in a file that the migration then sets aside. */
function endingSetAside(store: Store, id: string): Partial<Job> | undefined {
  const copies = copiesSetAside(jobsDocument(store).path);
  const jobs = copies.flatMap((path) =>
    new Document(store, path.slice(store.root.length + 1), JOBS).readOrEmpty().jobs
  );
  const ended = jobs.find((job) => job.id === id && job.status !== "running");
  if (!ended) return undefined;
  const { status, endedAt, exitCode, problem } = ended;
  return { status, endedAt, exitCode, problem };
}

export async function runningJobs(session: Session): Promise<Job[]> {
  const isRunning = (job: Job) => job.session === session.id && job.status === "running";
  return await currentJobs(session.project, isRunning);
}
