import { duration, lines, oneLine, plural, quoted, untrusted, withoutTags } from "../../base/text.ts";
import type { Job } from "../../session/jobs.ts";

type Named = Pick<Job, "id" | "status" | "command">;

const STATES = { running: "is running", succeeded: "succeeded", failed: "failed", cancelled: "was cancelled" };

/** The first words of every report on a job. */
export function headline({ id, status }: Named): string {
  return `Job ${id} ${STATES[status]}`;
}

export function idInHeadline(text: string): string | undefined {
  return /^Job (\w+) /m.exec(text)?.[1];
}

function elapsed(job: Job): string {
  return duration((job.endedAt ?? Date.now()) - job.startedAt);
}

export function jobRow(job: Job): string {
  const exit = job.exitCode === undefined ? "" : `exit ${job.exitCode}`;
  const command = withoutTags(oneLine(job.command, 80));
  return [job.id, job.status.padEnd(9), exit.padEnd(8), elapsed(job).padStart(7), command].join("  ");
}

/** A job's status, exit code, duration and command, then the end of its output. */
export function jobReport(job: Job, output: string): string {
  const ending = job.problem ? quoted(job.problem) : job.exitCode !== undefined && `exit code ${job.exitCode}`;
  return lines(
    `${headline(job)} (${[ending, elapsed(job)].filter(Boolean).join(", ")}): ${quoted(job.command)}`,
    output.trim() && untrusted(`the end of job ${job.id}'s output`, output),
  );
}

export function delivery(reports: string[], waiting: number, logCommand: string): string {
  return lines(
    `[Belay] ${plural(reports.length, "background job")} finished${waiting ? `; ${waiting} more will follow` : ""}.`,
    ...reports,
    `\`${logCommand}\` shows more output. Next: act on ${reports.length === 1 ? "this result" : "these results"}.`,
  );
}

export function started(job: Named, waitCommand: string): string {
  return lines(
    `${headline(job)} in the background: ${quoted(job.command)}`,
    `Belay tells you when it has finished. Go on with other work, or wait with \`${waitCommand}\`.`,
  );
}

export function startedInForeground(job: Job): string {
  return lines(
    `${headline(job)} in this terminal, and ends if the terminal does: ${quoted(job.command)}`,
    "Belay tells you when it has finished. Leave this command running and go on with other work.",
  );
}
