import type { Handler } from "../../runtime/hook.ts";
import type { StopCheck } from "../../runtime/stop_reason.ts";
import { inform } from "../../runtime/verdict.ts";
import { awaitsJobs, currentJobs, type Job, jobsDocument, storedJobs } from "../../session/jobs.ts";
import { Session } from "../../session/session.ts";
import { StateError, type Store } from "../../state/store.ts";
import { readLog } from "./log.ts";
import { delivery, headline, jobReport } from "./wording.ts";

const BATCH = 5;
const OUTPUT_BYTES = 800;

const isNewsFor = (session: Session) => (job: Job) =>
  job.session === session.id && job.status !== "running" && !job.delivered;

/** A new session hears of the jobs that ended sessions left behind. */
export const adoptJobs: Handler<"session-start"> = {
  id: "adopt-jobs",
  feature: "jobs",
  async run({ source }, { session }) {
    if (source === "compact") return;
    const undelivered = storedJobs(session.project).filter((job) => !job.delivered);
    const owners = new Set(undelivered.map((job) => job.session));
    owners.delete(session.id);
    await adoptFrom(owners, session);
  },
};

export const wakeForFinishedJobs: StopCheck = {
  id: "wake-for-jobs",
  feature: "jobs",
  async findReason(_event, { session, belay }) {
    const news = await nextNews(session);
    if (news.length) return { progress: news.map((job) => `job:${job.id}`), words: () => claimNews(session, belay) };
  },
};

/** Delivers what finished while the agent was idle, or what Stop could not hold it for. */
export const deliverFinishedJobs: Handler<"user-prompt-submit"> = {
  id: "deliver-jobs",
  feature: "jobs",
  async run(_event, { session, belay }) {
    const news = await nextNews(session);
    if (!news.length) return;
    const text = await claimNews(session, belay);
    if (text) return inform(text);
  },
};

/** Only a hook knows that the root agent, and not a subagent or a pipe, read what `bg wait` printed. */
export const noteJobsHeard: Handler<"post-tool-use"> = {
  id: "note-jobs-heard",
  feature: "jobs",
  async run({ call, result }, { session }) {
    const printsReport = call.kind === "shell" && /\bbg (?:wait|cancel)\b/.test(call.command);
    if (printsReport) await markHeard(session, result.text);
  },
};

/** The finished jobs that the session has not heard of, as far as one delivery holds them. */
async function nextNews(session: Session): Promise<Job[]> {
  if (!awaitsJobs(session)) return [];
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
async function markHeard(session: Session, output: string): Promise<void> {
  if (!awaitsJobs(session)) return;
  await jobsDocument(session.project).update(({ jobs }) => {
    for (const job of jobs.filter(isNewsFor(session))) job.delivered = output.includes(headline(job));
  });
}

/** Takes over the undelivered jobs of those `owners` that have ended. */
async function adoptFrom(owners: Set<string>, session: Session): Promise<void> {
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
