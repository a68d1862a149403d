/** The only code that runs a project's commands. Hooks never call it. */
import { LATE, within } from "../base/deadline.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { StreamMask } from "../base/secret_stream.ts";

export interface ProcessOptions {
  cwd: string;
  /** Set on top of this process's environment. */
  variables?: Record<string, string>;
  /** Receives stdout and stderr as they come, with secrets masked. */
  onOutput?(text: string): void;
  /** Ends the command and everything that it started. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Sends stderr down stdout's pipe, which keeps the order of their lines. */
  mergesOutput?: boolean;
  /** Files to remove if this process is killed before it can do that itself. */
  temporaryFiles?: string[];
}

export interface ProcessResult {
  /** 128 plus the signal's number, if one ended it. */
  exitCode: number;
  ms: number;
  /** The end of its output. */
  tail: string;
  ended?: "timeout" | "cancelled";
}

export const TAIL_LENGTH = 4000;
/** A server that the command left running may hold its pipes open for ever. */
const DRAIN_MS = 500;

/**
 * The runtime cannot give a child a process group of its own, but bash's job control (`set -m`) can.
 * A watchdog, in a third group, ends the command's group once our end of its stdin closes. That also happens when this
 * process is killed, so a command never outlives it. Only a command that succeeds may leave processes behind.
 * Bash is silenced before the command starts, or its "Terminated" for one that ends at once would count as output.
 */
const SUPERVISOR = `
set -m
[ -z "$2" ] || exec 2>&1
exec 3>&1 4>&2 >/dev/null 2>&1
/bin/sh -c "$1" </dev/null >&3 2>&4 3>&- 4>&- &
group=$!
exec 3>&- 4>&-
{
  read -r _
  trap '' TERM
  shift 2
  rm -f -- "$@"
  kill -s TERM -- -$group && sleep 2
  kill -s KILL -- -$group
} <&0 &
watchdog=$!
set +m
wait $group || exit
kill $watchdog
exit 0
`;

/** Runs a command line through `sh`, with an empty stdin, in a process group of its own. */
export async function runProcess(command: string, options: ProcessOptions): Promise<ProcessResult> {
  const started = performance.now();
  const child = spawnSupervised(command, options);
  let tail = "";
  const onText = (text: string) => {
    tail = (tail + text).slice(-TAIL_LENGTH);
    options.onOutput?.(text);
  };
  const stopReading = new AbortController();
  const streams = [child.stdout, child.stderr];
  const reading = Promise.allSettled(streams.map((stream) => readMasked(stream, onText, stopReading.signal)));

  const finished = Promise.race([child.status, aborted(options.signal)]);
  const first = options.timeoutMs ? await within(Math.min(options.timeoutMs, 2 ** 31 - 1), finished) : await finished;
  const ended = first === LATE ? "timeout" : first === "cancelled" ? first : undefined;
  await child.stdin.close();
  const { code } = await child.status;
  if (await within(DRAIN_MS, reading) === LATE) stopReading.abort();
  await reading;
  // A command that was cut short has not passed, even if it exits with 0 when told to end.
  return { exitCode: ended ? code || 143 : code, ms: Math.round(performance.now() - started), tail, ended };
}

async function readMasked(
  stream: ReadableStream<Uint8Array>,
  onText: (text: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const mask = new StreamMask();
  const passOn = (text: string) => {
    if (text) onText(text);
  };
  const output = new WritableStream<string>({ write: (piece) => passOn(mask.push(piece)) });
  try {
    await stream.pipeThrough(new TextDecoderStream()).pipeTo(output, { signal });
  } finally {
    passOn(mask.end());
  }
}

function spawnSupervised(command: string, options: ProcessOptions): Deno.ChildProcess {
  const { cwd, variables, mergesOutput, temporaryFiles = [] } = options;
  // With `-p`, bash takes no start-up file, options or functions from the environment.
  const args = ["-p", "-c", SUPERVISOR, "belay", command, mergesOutput ? "merge" : "", ...temporaryFiles];
  try {
    return new Deno.Command("bash", { args, cwd, env: variables, stdin: "piped", stdout: "piped", stderr: "piped" })
      .spawn();
  } catch (cause) {
    throw new BelayError(`Cannot start bash in ${cwd}: ${messageOf(cause)}`, { cause });
  }
}

function aborted(signal: AbortSignal | undefined): Promise<"cancelled"> {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve("cancelled");
    signal?.addEventListener("abort", () => resolve("cancelled"), { once: true });
  });
}
