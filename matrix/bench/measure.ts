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

/** Median wall times in milliseconds, by name. Every round runs every case, so that drift touches all alike. */
export function medians(cases: Case[], rounds: number): Map<string, number> {
  const times = new Map(cases.map(({ name }) => [name, [] as number[]]));
  for (let round = 0; round < rounds + WARM_UP_ROUNDS; round++) {
    const shift = round % cases.length;
    for (const { name, launch, expect } of [...cases.slice(shift), ...cases.slice(0, shift)]) {
      const prepared = launch(round);
      const started = performance.now();
      const { stdout } = execute(prepared);
      if (round < WARM_UP_ROUNDS) continue;
      times.get(name)?.push(performance.now() - started);
      if (!expect.test(stdout)) throw new BelayError(`"${name}" gave an unexpected answer: ${stdout}`);
    }
  }
  return new Map([...times].map(([name, all]) => [name, all.sort((a, b) => a - b)[all.length >> 1] ?? NaN]));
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
