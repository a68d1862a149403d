import type { HookContext } from "../../runtime/hook.ts";
import type { StopReason } from "../../runtime/stop_reason.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
import { awaitsJobs, currentJobs, type Job, jobsDocument } from "../../session/jobs.ts";
import { Session } from "../../session/session.ts";
import { StateError, type Store } from "../../state/store.ts";
import { readLog } from "./log.ts";
import { delivery, headline, jobReport } from "./wording.ts";

const BATCH = 5;
const OUTPUT_BYTES = 800;

const isNewsFor = (session: Session) => (job: Job) =>
  job.session === session.id && job.status !== "running" && !job.delivered;

export async function reasonForNews({ session, belay }: HookContext): Promise<StopReason | undefined> {
  const news = await nextNews(session);
  if (news.length) return { progress: news.map((job) => `job:${job.id}`), words: () => claimNews(session, belay) };
}

export async function tellNews({ session, belay }: HookContext): Promise<Verdict | undefined> {
  const news = (await nextNews(session)).length ? await claimNews(session, belay) : undefined;
  return news ? inform(news) : undefined;
}

/** The finished jobs that the session has not heard of, as far as one delivery holds them. */
async function nextNews(session: Session): Promise<Job[]> {
  const undelivered = await currentJobs(session.project, (job) => job.session === session.id && !job.delivered);
  return undelivered.filter(isNewsFor(session)).slice(0, BATCH);
}

/** Takes the next finished jobs and words them. Of several callers at once, each job goes to one. */
function claimNews(session: Session, belay: string): Promise<string | undefined> {
  return jobsDocument(session.project).update(({ jobs }) => {
    const news = jobs.filter(isNewsFor(session));
    const batch = news.slice(0, BATCH);
    const [first] = batch;
    if (!first) return undefined;
    for (const job of batch) job.delivered = true;
    const reports = batch.map((job) => reportOn(session.project, job));
    return delivery(reports, news.length - batch.length, `${belay} bg log ${first.id}`);
  });
}

/** Counts as delivered each finished job whose report stands in a command's output. */
export async function markHeard(session: Session, output: string): Promise<void> {
  if (!awaitsJobs(session)) return;
  await jobsDocument(session.project).update(({ jobs }) => {
    for (const job of jobs.filter(isNewsFor(session))) job.delivered = output.includes(headline(job));
  });
}

/** Takes over the undelivered jobs of those `owners` that have ended. */
export async function adoptFrom(owners: Set<string>, session: Session): Promise<void> {
  const ended = [...owners].filter((id) => hasEnded(id, session));
  if (!ended.length) return;
  await jobsDocument(session.project).update(({ jobs }) => {
    for (const job of jobs) if (!job.delivered && ended.includes(job.session)) job.session = session.id;
  });
}

export function reportOn(store: Store, job: Job): string {
  return jobReport(job, unlessBadState(() => readLog(store, job.id, OUTPUT_BYTES)) ?? "");
}

function hasEnded(id: string, { env }: Session): boolean {
  return unlessBadState(() => Session.open(id, env)?.record.endedAt) !== undefined;
}

/** One job's bad log, or bad owner, must not keep the other jobs from the agent. */
function unlessBadState<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof StateError) return undefined;
    throw error;
  }
}
