import type { Env } from "../../base/env.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { clip } from "../../base/text.ts";
import { commandLine } from "../../base/command_line.ts";
import { HARNESSES } from "../../harness/harness.ts";
import type { Job } from "../../session/jobs.ts";
import { isSandboxed } from "../../session/sandbox.ts";
import type { Session } from "../../session/session.ts";
import { reportOn } from "./delivery.ts";
import { detachRunner } from "./detach.ts";
import { type JobOrder, runJob } from "./runner.ts";
import { started, startedInForeground } from "./wording.ts";

/** The part of a CLI call that starting a job needs. */
export interface Starter {
  cwd: string;
  env: Env;
  session(): Session;
  hint(words: string): string;
  stream(text: string): void;
}

export interface Started {
  ok: boolean;
  text: string;
  json: Pick<Job, "id" | "status" | "command">;
}

const LABEL_LENGTH = 500;

/** Starts a job and returns at once. Where a detached process would be killed, it returns when the job has ended. */
export async function startJob(starter: Starter, argv: readonly string[], label?: string): Promise<Started> {
  const session = starter.session();
  if (!canDetach(session)) return await runInForeground(starter, argv, label);
  const order = orderOf(starter, argv, label);
  const job = { id: await detachRunner(session.id, order), status: "running", command: order.label } as const;
  return { ok: true, text: started(job, starter.hint(`bg wait ${job.id}`)), json: job };
}

/** Makes this process the job's runner. The job is recorded and delivered like any other. */
export async function runInForeground(starter: Starter, argv: readonly string[], label?: string): Promise<Started> {
  const session = starter.session();
  const announce = (job: Job) => starter.stream(`${startedInForeground(job)}\n`);
  const job = await runJob(session, orderOf(starter, argv, label), announce);
  return { ok: job.status === "succeeded", text: reportOn(session.project, job), json: job };
}

function orderOf({ cwd }: Starter, argv: readonly string[], label: string | undefined): JobOrder {
  const command = commandLine(argv);
  return { command, label: clip(maskSecrets(label ?? command), LABEL_LENGTH), cwd };
}

function canDetach(session: Session): boolean {
  const { keepsDetachedChildren } = HARNESSES[session.record.harness];
  return keepsDetachedChildren || !isSandboxed(session);
}
