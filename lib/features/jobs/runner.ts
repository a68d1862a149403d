/** The process that runs one job. It holds the job's lock for as long as it lives. */
import { randomId } from "../../base/digest.ts";
import { messageOf } from "../../base/errors.ts";
import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import { runProcess } from "../../evidence/process.ts";
import { withLock } from "../../lock.ts";
import { type Job, jobFile, JOBS_FOLDER, jobsDocument } from "../../session/jobs.ts";
import type { Session } from "../../session/session.ts";
import type { Store } from "../../state/store.ts";
import { JobLog } from "./log.ts";

export interface JobOrder {
  /** A command line for `sh`. */
  command: string;
  /** What the job is called in lists and reports. */
  label: string;
  cwd: string;
}

type Ending = Pick<Job, "status" | "exitCode" | "problem">;

const CANCEL_POLL_MS = 100;
const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
const KEPT = { delivered: 50, undelivered: 200 };
/** Far longer than any runner takes from making its lock to storing its record. */
const ORPHANED_MS = 3_600_000;

/** Runs a job to its end. Its record exists only once its lock is held, so it never looks dead at birth. */
export function runJob(session: Session, order: JobOrder, onStart: (job: Job) => void): Promise<Job> {
  const store = session.project;
  const id = randomId();
  store.makeFolder(JOBS_FOLDER);
  return withLock(jobFile(store, id, "lock"), async () => {
    const startedAt = Date.now();
    const job: Job = { id, session: session.id, command: order.label, status: "running", startedAt, delivered: false };
    await recordStart(store, job);
    const ending = execute(store, id, order)
      .catch((error): Ending => ({ status: "failed", problem: messageOf(error) }));
    onStart(job);
    return await recordEnd(store, job, await ending);
  });
}

async function recordStart(store: Store, job: Job): Promise<void> {
  try {
    await jobsDocument(store).update((stored) => {
      const surplus = surplusOf(stored.jobs);
      for (const { id } of surplus) removeFiles(store, id);
      stored.jobs = [...stored.jobs.filter((known) => !surplus.includes(known)), job];
      removeOrphans(store, stored.jobs);
    });
  } catch (error) {
    removeFiles(store, job.id);
    throw error;
  }
}

function surplusOf(jobs: Job[]): Job[] {
  return [
    ...jobs.filter((job) => job.delivered).slice(0, -KEPT.delivered),
    ...jobs.filter((job) => !job.delivered).slice(0, -KEPT.undelivered),
  ];
}

/** A runner that was killed before it stored its record has left a lock that no record leads to. */
function removeOrphans(store: Store, jobs: Job[]): void {
  const folder = store.path(JOBS_FOLDER);
  for (const { name } of entriesOf(folder)) {
    const id = /^(\w+)\.lock$/.exec(name)?.[1];
    if (!id || jobs.some((job) => job.id === id)) continue;
    const madeAt = lstatOf(`${folder}/${name}`)?.mtime?.getTime() ?? Infinity;
    if (Date.now() - madeAt > ORPHANED_MS) removeIfPresent(`${folder}/${name}`);
  }
}

function removeFiles(store: Store, id: string): void {
  for (const kind of ["lock", "log", "log.old", "cancel"] as const) removeIfPresent(jobFile(store, id, kind));
}

async function execute(store: Store, id: string, { command, cwd }: JobOrder): Promise<Ending> {
  const request = jobFile(store, id, "cancel");
  const log = new JobLog(store, id);
  const cancelling = new AbortController();
  const cancel = () => cancelling.abort();
  const poll = setInterval(() => lstatOf(request) && cancel(), CANCEL_POLL_MS);
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, cancel);
  try {
    const onOutput = (text: string) => log.write(text);
    const { exitCode, ended } = await runProcess(command, { cwd, onOutput, signal: cancelling.signal });
    if (ended) return { status: "cancelled", exitCode };
    return { status: exitCode === 0 ? "succeeded" : "failed", exitCode };
  } finally {
    for (const signal of STOP_SIGNALS) Deno.removeSignalListener(signal, cancel);
    clearInterval(poll);
    log.close();
  }
}

function recordEnd(store: Store, job: Job, ending: Ending): Promise<Job> {
  return jobsDocument(store).update(({ jobs }) => {
    // Meanwhile another session may have adopted the job, or `git clean` removed its record.
    const stored = jobs.find(({ id }) => id === job.id);
    if (!stored) jobs.push(job);
    return Object.assign(stored ?? job, { endedAt: Date.now(), problem: undefined }, ending);
  });
}
