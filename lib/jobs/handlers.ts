import type { Handler } from "../runtime/hook.ts";
import type { StopReason } from "../runtime/stop_reason.ts";
import { inform } from "../runtime/verdict.ts";
import { storedJobs } from "../session/jobs.ts";
import type { Session } from "../session/session.ts";

const loadDelivery = () => import("./delivery.ts");

const undelivered = (session: Session) => storedJobs(session.project).filter((job) => !job.delivered);

const awaitsJobs = (session: Session) => undelivered(session).some((job) => job.session === session.id);

/** A new session hears of the jobs that ended sessions left behind. */
export const adoptJobs: Handler<"session-start"> = {
  id: "adopt-jobs",
  feature: "jobs",
  async run(event, { session }) {
    if (event.source === "compact") return;
    const owners = new Set(undelivered(session).map((job) => job.session));
    owners.delete(session.id);
    if (owners.size) await (await loadDelivery()).adoptFrom(owners, session);
  },
};

export const wakeForFinishedJobs: StopReason = {
  id: "wake-for-jobs",
  feature: "jobs",
  async plead(_event, context) {
    if (!awaitsJobs(context.session)) return undefined;
    const { nextNews, claimNews } = await loadDelivery();
    const news = await nextNews(context.session);
    if (!news.length) return undefined;
    return { progress: news.map((job) => `job:${job.id}`), words: () => claimNews(context.session, context.belay) };
  },
};

/** Delivers what finished while the agent was idle, or what Stop could not hold it for. */
export const deliverFinishedJobs: Handler<"user-prompt-submit"> = {
  id: "deliver-jobs",
  feature: "jobs",
  async run(_event, context) {
    if (!awaitsJobs(context.session)) return;
    const { nextNews, claimNews } = await loadDelivery();
    if (!(await nextNews(context.session)).length) return;
    const news = await claimNews(context.session, context.belay);
    return news ? inform(news) : undefined;
  },
};

/** Only a hook knows that the root agent, and not a subagent or a pipe, read what `bg wait` printed. */
export const noteJobsHeard: Handler<"post-tool-use"> = {
  id: "note-jobs-heard",
  feature: "jobs",
  async run({ call, result }, { session }) {
    if (call.kind !== "shell" || !/\bbg (?:wait|cancel)\b/.test(call.command) || !awaitsJobs(session)) return;
    await (await loadDelivery()).markHeard(session, result.text);
  },
};
