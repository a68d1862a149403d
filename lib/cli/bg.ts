import { commandLine } from "../base/command_line.ts";
import { UsageError } from "../base/errors.ts";
import { printable, quoted, withoutTags } from "../base/text.ts";
import { assertMayRun } from "../features/guards/commands.ts";
import { cancelJob, findJob, listJobs, waitForJob } from "../features/jobs/control.ts";
import { reportOn } from "../features/jobs/delivery.ts";
import { lastLines } from "../features/jobs/log.ts";
import { runInForeground, startJob } from "../features/jobs/start.ts";
import { jobRow } from "../features/jobs/wording.ts";
import type { Job } from "../session/jobs.ts";
import type { Store } from "../state/store.ts";
import type { Command, CommandContext } from "./command.ts";

const LOG_LINES = 200;

const run: Command = {
  summary: "Start a command as a job, and print its id",
  access: "asks",
  usage: "-- <command>",
  details:
    'A single quoted argument is run by the shell, as in `bg run -- "make && make test"`. The agent is told when it ends.',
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
  access: "reads",
  flags: { all: { help: "Include the jobs of other sessions in this folder" } },
  async run(context) {
    const session = context.sessionToRead();
    const jobs = session ? await listJobs(session, { all: context.flag("all") }) : [];
    return { text: jobs.map(jobRow).join("\n") || "No jobs.", json: { jobs } };
  },
};

const log: Command = {
  summary: "Print the end of a job's output",
  access: "reads",
  usage: "<id>",
  args: [1, 1],
  flags: { lines: { value: "count", help: `How many lines (default: ${LOG_LINES})` } },
  async run(context) {
    const count = Math.ceil(positiveOption(context, "lines") ?? LOG_LINES);
    const { store, job } = await namedJob(context);
    const output = lastLines(store, job.id, count);
    return { text: withoutTags(printable(output)) || "No output.", json: { ...job, output } };
  },
};

const wait: Command = {
  summary: "Wait for a job to end; exit with 0 if it succeeded",
  access: "reads",
  usage: "<id>",
  args: [1, 1],
  flags: { timeout: { value: "seconds", help: "Stop waiting after this long; the job goes on" } },
  async run(context) {
    const waitMs = (positiveOption(context, "timeout") ?? Infinity) * 1000;
    const { store, job } = await namedJob(context);
    const now = await waitForJob(store, job, waitMs);
    return { ok: now.status === "succeeded", text: reportOn(store, now), json: now };
  },
};

const cancel: Command = {
  summary: "End a job and the processes that it started",
  access: "records",
  usage: "<id>",
  args: [1, 1],
  async run(context) {
    const { store, job } = await namedJob(context);
    const now = await cancelJob(store, job);
    return { text: reportOn(store, now), json: now };
  },
};

export const command: Command = {
  summary: "Run commands in the background, and tell the agent when they end",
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
