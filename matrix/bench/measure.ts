import { spawnSync } from "node:child_process";
import { BelayError } from "../../lib/base/errors.ts";

/** One whole process, as a harness would start it. */
export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  stdin?: string;
}

export interface Case {
  name: string;
  /** Prepares one run; that is not timed. */
  launch(round: number): Launch;
  /** What the output must look like, so that a hook which merely fails fast cannot win. */
  expect: RegExp;
}

export const SILENT = /^$/;
const WARM_UP_ROUNDS = 3;

export function execute(
  { argv: [program = "", ...args], cwd, env, stdin = "" }: Launch,
): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input: stdin, encoding: "utf8" });
  if (status !== 0) throw new BelayError(`${program} ${args.join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/**
 * Linux caches a file that was just written in pages whose size depends on the writer and on free memory, which moves a
 * start by a tenth. Read back from disk, as after a reboot, every executable starts alike.
 */
export function dropFromCache(executable: string): void {
  if (Deno.build.os !== "linux") return;
  const file = Deno.openSync(executable);
  file.syncSync();
  file.close();
  execute({ argv: ["dd", `if=${executable}`, "iflag=nocache", "count=0"], cwd: "/", env: Deno.env.toObject() });
}

/** Times cases beside the floor, and gives their medians by name. */
export class Timings {
  readonly #rounds = new Map<string, { ms: number; floorMs: number }[]>();

  /** Every round runs every case, each between two runs of the floor, so that drift touches all alike. */
  constructor(readonly floor: Case, cases: Case[], rounds: number) {
    for (let round = 0; round < rounds + WARM_UP_ROUNDS; round++) {
      let before = time(floor, round);
      for (const one of shuffled(cases)) {
        const [ms, after] = [time(one, round), time(floor, round)];
        if (round >= WARM_UP_ROUNDS) {
          this.#of(one.name).push({ ms, floorMs: (before + after) / 2 });
          this.#of(floor.name).push({ ms: after, floorMs: after });
        }
        before = after;
      }
    }
  }

  ms(name: string): number {
    return median(this.#of(name).map(({ ms }) => ms));
  }

  /** A shared machine changes its pace from second to second, so each run is compared with its neighbours. */
  timesFloor(name: string): number {
    return median(this.#of(name).map(({ ms, floorMs }) => ms / floorMs));
  }

  #of(name: string): { ms: number; floorMs: number }[] {
    if (!this.#rounds.has(name)) this.#rounds.set(name, []);
    return this.#rounds.get(name)!;
  }
}

function time({ name, launch, expect }: Case, round: number): number {
  const prepared = launch(round);
  const started = performance.now();
  const { stdout } = execute(prepared);
  const ms = performance.now() - started;
  if (round >= WARM_UP_ROUNDS && !expect.test(stdout)) {
    throw new BelayError(`"${name}" gave an unexpected answer: ${stdout}`);
  }
  return ms;
}

/** In a fixed order, what a heavy case leaves behind would always slow the same neighbour. */
function shuffled(cases: Case[]): Case[] {
  return cases.map((one) => ({ one, rank: Math.random() })).sort((a, b) => a.rank - b.rank).map(({ one }) => one);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Wall time and peak resident memory of one run, through the system's `time`. */
export function footprint(launch: Launch): { ms: number; megabytes: number } {
  const isMac = Deno.build.os === "darwin";
  const started = performance.now();
  const { stderr } = execute({
    ...launch,
    argv: ["/usr/bin/time", ...(isMac ? ["-l"] : ["-f", "%M maximum"]), ...launch.argv],
  });
  const peak = Number(/(\d+) +maximum/.exec(stderr)?.[1]);
  return { ms: performance.now() - started, megabytes: peak / (isMac ? 1024 * 1024 : 1024) };
}

export function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`)
    .join("\n");
}
