/** The only code that runs a project's commands. Hooks never call it. */
import { LATE, within } from "../base/deadline.ts";
import { StreamMask } from "../base/secret_stream.ts";

export interface ProcessOptions {
  cwd: string;
  /** Receives stdout and stderr as they come, with secrets masked. */
  onOutput?(text: string): void;
  /** Ends the command and everything that it started. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface ProcessResult {
  /** 128 plus the signal's number, if one ended it. */
  exitCode: number;
  ms: number;
  /** The end of its output. */
  tail: string;
  ended?: "timeout" | "cancelled";
}

const TAIL_LENGTH = 4000;
const GRACE_MS = 2000;
/** A server that the command left running may hold its pipes open for ever. */
const DRAIN_MS = 500;

/** Runs a command line through `sh`, or an argument list as it is. */
export async function runProcess(command: string | readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const started = performance.now();
  // Through `exec`, a missing program is an ordinary exit code 127 with the shell's message.
  const args = typeof command === "string" ? ["-c", command] : ["-c", 'exec "$@"', "sh", ...command];
  const child = new Deno.Command("/bin/sh", { args, cwd: options.cwd, stdin: "null", stdout: "piped", stderr: "piped" })
    .spawn();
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
  if (ended) await endTree(child);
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

function aborted(signal: AbortSignal | undefined): Promise<"cancelled"> {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve("cancelled");
    signal?.addEventListener("abort", () => resolve("cancelled"), { once: true });
  });
}

async function endTree(child: Deno.ChildProcess): Promise<void> {
  const tree = descendants(child.pid);
  signalAll(tree, "SIGTERM");
  await within(GRACE_MS, child.status);
  signalAll(tree.flatMap(descendants), "SIGKILL");
}

function signalAll(pids: number[], signal: Deno.Signal): void {
  for (const pid of new Set(pids)) {
    try {
      Deno.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}

/** A process and all below it. The runtime cannot give a child a process group of its own. */
function descendants(pid: number): number[] {
  try {
    const { stdout } = new Deno.Command("pgrep", { args: ["-P", String(pid)], stderr: "null" }).outputSync();
    return [pid, ...(new TextDecoder().decode(stdout).match(/\d+/g) ?? []).map(Number).flatMap(descendants)];
  } catch {
    // Without `pgrep`, only the command itself can be ended.
    return [pid];
  }
}
