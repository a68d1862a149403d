import type { Handler } from "../../runtime/hook.ts";
import type { StopCheck } from "../../runtime/stop_reason.ts";
import { awaitsJobs, storedJobs } from "../../session/jobs.ts";

const loadDelivery = () => import("./delivery.ts");

/** A new session hears of the jobs that ended sessions left behind. */
export const adoptJobs: Handler<"session-start"> = {
  id: "adopt-jobs",
  feature: "jobs",
  async run(event, { session }) {
    if (event.source === "compact") return;
    const owners = new Set(storedJobs(session.project).filter((job) => !job.delivered).map((job) => job.session));
    owners.delete(session.id);
    if (owners.size) await (await loadDelivery()).adoptFrom(owners, session);
  },
};

export const wakeForFinishedJobs: StopCheck = {
  id: "wake-for-jobs",
  feature: "jobs",
  findReason(_event, context) {
    if (awaitsJobs(context.session)) return loadDelivery().then(({ reasonForNews }) => reasonForNews(context));
  },
};

/** Delivers what finished while the agent was idle, or what Stop could not hold it for. */
export const deliverFinishedJobs: Handler<"user-prompt-submit"> = {
  id: "deliver-jobs",
  feature: "jobs",
  run(_event, context) {
    if (awaitsJobs(context.session)) return loadDelivery().then(({ tellNews }) => tellNews(context));
  },
};

/** Only a hook knows that the root agent, and not a subagent or a pipe, read what `bg wait` printed. */
export const noteJobsHeard: Handler<"post-tool-use"> = {
  id: "note-jobs-heard",
  feature: "jobs",
  run({ call, result }, { session }) {
    if (call.kind !== "shell" || !/\bbg (?:wait|cancel)\b/.test(call.command)) return;
    return loadDelivery().then(({ markHeard }) => markHeard(session, result.text));
  },
};
