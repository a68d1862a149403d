import { commandLine } from "../base/command_line.ts";
import { BelayError, UsageError } from "../base/errors.ts";
import { oneLine, printable, quoted, withoutTags } from "../base/text.ts";
import { assertMayRun } from "../features/guards/commands.ts";
import { cancelJob, findJob, waitForJob } from "../features/jobs/control.ts";
import { reportOn } from "../features/jobs/delivery.ts";
import { readLog } from "../features/jobs/log.ts";
import { runInForeground, startJob } from "../features/jobs/start.ts";
import { elapsed } from "../features/jobs/wording.ts";
import { currentJobs, type Job } from "../session/jobs.ts";
import type { Store } from "../state/store.ts";
import type { Command, CommandContext } from "./command.ts";

/** The longest delay that a timer takes: 24 days. */
const FOREVER_MS = 2 ** 31 - 1;
const LOG_LINES = 200;

const run: Command = {
  summary: "Start a command as a job, and print its id",
  usage: "-- <command>",
  details: 'One quoted word is a shell line, as in `bg run -- "make && make test"`. The agent is told when it ends.',
  takesRest: true,
  flags: {
    label: { value: "text", help: "What to call the job (default: its command)" },
    foreground: { help: "Stay until the job ends, for a sandbox that kills detached processes" },
  },
  async run(context) {
    const { rest, cwd, env } = context;
    const line = commandLine(rest);
    if (!line.trim()) throw new UsageError("Name a command. Usage: belay bg run -- <command>");
    await assertMayRun(line, { cwd, env, session: context.session() });
    const start = context.flag("foreground") ? runInForeground : startJob;
    return await start(context, rest, context.option("label"));
  },
};

const list: Command = {
  summary: "List this session's jobs",
  flags: { all: { help: "Include the jobs of other sessions in this folder" } },
  async run(context) {
    const session = context.sessionToRead();
    const isWanted = (job: Job) => context.flag("all") || job.session === session?.id;
    const jobs = session ? await currentJobs(session.project, isWanted) : [];
    return { text: jobs.map(row).join("\n") || "No jobs.", json: { jobs } };
  },
};

const log: Command = {
  summary: "Print the end of a job's output",
  usage: "<id>",
  args: [1, 1],
  flags: { lines: { value: "count", help: `How many lines (default: ${LOG_LINES})` } },
  async run(context) {
    const count = Math.ceil(positiveOption(context, "lines") ?? LOG_LINES);
    const { store, job } = await namedJob(context);
    const output = readLog(store, job.id).trimEnd().split("\n").slice(-count).join("\n");
    return { text: withoutTags(printable(output)) || "No output.", json: { ...job, output } };
  },
};

const wait: Command = {
  summary: "Wait for a job to end; exit with 0 if it succeeded",
  usage: "<id>",
  args: [1, 1],
  flags: { timeout: { value: "seconds", help: "Stop waiting after this long; the job goes on" } },
  async run(context) {
    const waitMs = Math.min((positiveOption(context, "timeout") ?? Infinity) * 1000, FOREVER_MS);
    const { store, job } = await namedJob(context);
    const now = await waitForJob(store, job, waitMs);
    return { ok: now.status === "succeeded", text: reportOn(store, now), json: now };
  },
};

const cancel: Command = {
  summary: "End a job and the processes that it started",
  usage: "<id>",
  args: [1, 1],
  async run(context) {
    const { store, job } = await namedJob(context);
    const now = await cancelJob(store, job);
    if (now.status === "running") throw new BelayError(`The runner of job ${job.id} has not answered yet.`);
    return { text: reportOn(store, now), json: now };
  },
};

export const command: Command = {
  summary: "Run commands in the background, and hear when they end",
  subcommands: { run, list, log, wait, cancel },
};

async function namedJob(context: CommandContext): Promise<{ store: Store; job: Job }> {
  const [id = ""] = context.args;
  const store = (context.sessionToRead() ?? context.session()).project;
  return { store, job: await findJob(store, id) };
}

function positiveOption(context: CommandContext, name: string): number | undefined {
  const text = context.option(name);
  if (text === undefined) return undefined;
  if (Number(text) > 0) return Number(text);
  throw new UsageError(`--${name} takes a number above 0, not ${quoted(text)}.`);
}

function row(job: Job): string {
  const exit = job.exitCode === undefined ? "" : `exit ${job.exitCode}`;
  const command = withoutTags(oneLine(job.command, 80));
  return [job.id, job.status.padEnd(9), exit.padEnd(8), elapsed(job).padStart(7), command].join("  ");
}
