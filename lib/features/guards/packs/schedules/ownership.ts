/** Whether a session may make, change or delete a scheduled job. Whatever is unclear is a breach. */
import type { ToolCall } from "../../../../harness/event.ts";
import { schedulerOf } from "../../../../harness/schedules.ts";
import { creatorOf } from "../../job_creators.ts";
import type { GuardContext } from "../../context.ts";

export interface Breach {
  kind: "unclear-call" | "not-root" | "reassigned" | "ownerless" | "foreign" | "unknown-owner";
  id?: string;
  /** The file that says who owns the job. */
  path?: string;
  leaveToUser?: boolean;
}

export function findBreach(call: Extract<ToolCall, { kind: "schedule" }>, context: GuardContext): Breach | undefined {
  const { verb, id, owner } = call;
  const { session } = context;
  const scheduler = schedulerOf(context.harness);
  const record = id === undefined
    ? undefined
    : scheduler.recordOf(id, [...context.projectFolders, context.cwd], context.env);
  const about = { id, path: record?.path };
  if (verb === "unknown" || (verb !== "create" && !record)) return { ...about, kind: "unclear-call" };
  if (context.actor.role !== "root") return { ...about, kind: "not-root" };
  if (owner !== undefined && owner !== session?.id) return { ...about, kind: "reassigned" };

  if (id !== undefined && record && (verb !== "create" || record.exists)) {
    const { holdsUnrecordedJobs, clearsThroughAgent: leaveToUser } = scheduler;
    let present = record.owner;
    if (holdsUnrecordedJobs && session) {
      // A job of which the harness keeps no record lives only in the session that holds it.
      present ??= creatorOf(id, session) ?? (record.exists ? undefined : session.id);
    }
    if (present === undefined) return { ...about, kind: "unknown-owner", leaveToUser };
    if (present !== session?.id) return { ...about, kind: "foreign", leaveToUser };
  }
  if (verb === "delete" || !scheduler.asksForNoOwner(call.input)) return undefined;
  // A new job without an owner is taken from nobody, but no session could change it afterwards.
  return verb === "create" ? { ...about, kind: "ownerless", leaveToUser: true } : { ...about, kind: "reassigned" };
}
