import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { patiently } from "./channel.ts";

/** Where a program runs. It gets these variables and no others. */
export interface Place {
  cwd: string;
  env: Record<string, string>;
}

export interface Listeners {
  stdout(line: string): void;
  stderr(line: string): void;
}

export interface Child {
  write(text: string): void;
  /** Its exit code, once all its output is read. */
  exited: Promise<number>;
  /** Closes its input, and waits for it to leave. */
  finish(): Promise<number>;
  kill(): Promise<unknown>;
}

export interface Output {
  code: number;
  stdout: string;
  stderr: string;
}

const running = new Set<number>();

/** Cuts a program's output into messages. */
type Framing = (stream: ReadableStream<Uint8Array>) => AsyncIterable<string>;

const lines: Framing = (stream) => createInterface({ input: Readable.from(stream) });

/** Starts a program in a process group of its own, so that all it starts can be ended by that one id. */
export function start(
  [program, ...args]: readonly string[],
  place: Place,
  listeners: Listeners,
  framing = lines,
): Child {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program!, { args, ...place, ...pipes, clearEnv: true, detached: true }).spawn();
  running.add(child.pid);
  const input = child.stdin.getWriter();
  const exited = Promise.all([
    child.status.finally(() => endGroup(child.pid)),
    hearEach(framing(child.stdout), listeners.stdout),
    hearEach(lines(child.stderr), listeners.stderr),
  ]).then(([status]) => status.code);
  // A program that has left cannot be written to; `exited` is what reports that.
  const ignore = () => {};
  return {
    exited,
    write: (text) => void input.write(new TextEncoder().encode(text)).catch(ignore),
    finish() {
      input.close().catch(ignore);
      return patiently(`${program} to exit`, exited).finally(() => endGroup(child.pid));
    },
    kill() {
      endGroup(child.pid);
      return child.status;
    },
  };
}

/** Runs a program to its end. */
export async function run(argv: readonly string[], place: Place, stdin = ""): Promise<Output> {
  const output = { stdout: "", stderr: "" };
  const child = start(argv, place, {
    stdout: (line) => output.stdout += `${line}\n`,
    stderr: (line) => output.stderr += `${line}\n`,
  });
  if (stdin) child.write(stdin);
  return { code: await child.finish(), ...output };
}

/** Ends whatever `start` started and is still running. */
export function endChildren(): void {
  running.forEach(endGroup);
}

function endGroup(leader: number): void {
  if (!running.delete(leader)) return;
  try {
    Deno.kill(-leader, "SIGKILL");
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

async function hearEach(messages: AsyncIterable<string>, listen: (message: string) => void): Promise<void> {
  for await (const message of messages) listen(message);
}
