/** Whether an agent that stops now will be woken. If nothing wakes it, "waiting" is the end of its work. */
import type { Env } from "../base/env.ts";
import { quoted } from "../base/text.ts";
import type { BackgroundWork } from "../harness/event.ts";
import type { Job } from "../session/jobs.ts";
import { effectsOf } from "../shell/call.ts";
import type { Run } from "../shell/effects.ts";

/** An hour, which is the longest that a wake-up can be put off, and room for the scheduler's rounding. */
const SOON_MS = 65 * 60_000;

/** Signs of a command that runs until it is stopped. */
const ENDLESS =
  /\b(?:while|until|watch(?:All)?|continuous|looponfail)\b|\bfor *\(\(|\s-(?:w|[fF]n?\d*|-ui|-follow)(?:\s|$)/;
const SERVER = /^(?:dev|serve|server|start|preview|open|up|inf|infinity)(?::|$)/;
/** Programs that end by themselves, and those that only run another, which is judged in its turn. */
const ENDING_PROGRAMS = new Set(
  ("belay sleep echo printf cd true false exit cat head tail tee grep sort wc ls date touch mkdir cp mv rm git " +
    "pytest tox nox jest vitest mocha rspec phpunit ctest tsc eslint prettier ruff mypy " +
    "env time timeout nice npx").split(" "),
);
/** Tasks that end, as in `npm test`, `cargo build`, `make check` or `pnpm run test:unit`. */
const ENDING_TASK = /^(?:(?:py|unit)?tests?|build|check|lint|typecheck|compile|install|ci|verify|clippy|vet)(?::|$)/;
const SHELLS = new Set(["sh", "bash", "zsh"]);

export interface WaitingFacts {
  cwd: string;
  env: Env;
  /** The commands of the session's checks. */
  checks: string[];
}

export async function willWake(background: BackgroundWork[], facts: WaitingFacts): Promise<boolean> {
  for (const work of background) {
    if (work.kind === "agent") return true;
    if (work.kind === "timer" && work.dueAt - Date.now() <= SOON_MS) return true;
    if (work.kind === "command" && await isKnownToEnd(work.command, facts)) return true;
  }
  return false;
}

/** For an agent that is held although work runs in the background, none of which will wake it. */
export function adviceOnWaiting(background: BackgroundWork[], jobs: Job[], belay: string): string | undefined {
  const job = jobs.at(-1);
  if (job) {
    return `Job ${job.id} (${quoted(job.command)}) is still running, and cannot wake you once you stop. ` +
      `If you need its result, run \`${belay} bg wait ${job.id} --timeout 100\`.`;
  }
  const commands = background.flatMap((work) => work.kind === "command" ? [work.command] : []);
  const command = commands.at(-1);
  if (!command) return undefined;
  return `The background command ${quoted(command)} may never end, and then nothing would wake you. ` +
    "If you need its result, wait for it in this turn.";
}

/** A command wakes the agent by ending. Any program may be a server, so one that is not known to end does not count. */
async function isKnownToEnd(command: string, { cwd, env, checks }: WaitingFacts): Promise<boolean> {
  if (ENDLESS.test(command)) return false;
  if (checks.includes(command.trim())) return true;
  const { runs } = await effectsOf({ kind: "shell", name: "background", input: {}, command, cwd }, env);
  return runs.length > 0 && runs.every(endsByItself);
}

function endsByItself({ program, args }: Run): boolean {
  const words = args.flatMap((arg) => arg === undefined || arg.startsWith("-") ? [] : [arg]);
  if (words.some((word) => SERVER.test(word))) return false;
  // The job behind `belay bg` may be a server.
  if (program === "belay" && words[0] === "bg") return args.some((arg) => arg?.startsWith("--timeout"));
  if (SHELLS.has(program) && args.includes("-c")) return true;
  return ENDING_PROGRAMS.has(program) || words.slice(0, 2).some((word) => ENDING_TASK.test(word));
}
