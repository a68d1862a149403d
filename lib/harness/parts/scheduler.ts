/** What a harness records of who owns a scheduled job. */
import type { Env } from "../../base/env.ts";

export interface JobRecord {
  /** The file that holds the job, or would. */
  path: string;
  exists: boolean;
  /** The owning session, if the file names one. */
  owner?: string;
}

export interface Scheduler {
  /** A job that has no record lives in the running harness, where only the session that holds it can reach it. */
  holdsUnrecordedJobs: boolean;
  /** Jobs outlive their sessions, and asking another session is the user's way to clear them. */
  clearsThroughAgent: boolean;
  /** `folders` are the project's. A record that cannot be understood exists, and has no owner. */
  recordOf(id: string, folders: string[], env: Env): JobRecord;
  /** Whether a call with this input asks for a job that would have no known owner. */
  asksForNoOwner(input: Record<string, unknown>): boolean;
}
