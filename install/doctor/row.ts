import type { Env } from "../../lib/base/env.ts";
import { messageOf } from "../../lib/base/errors.ts";
import type { HarnessName } from "../../lib/harness/names.ts";

export interface Diagnosis {
  status: "pass" | "warn" | "fail";
  evidence: string;
  remedy?: string;
}

export interface Row extends Diagnosis {
  harness?: HarnessName;
  check: string;
}

/** Where the doctor was called. */
export interface DoctorContext {
  cwd: string;
  /** The top of the working tree around `cwd`. */
  root: string;
  env: Env;
  /** A suggested command, from the words after `belay`. */
  hint(words: string): string;
}

export const pass = (evidence: string): Diagnosis => ({ status: "pass", evidence });
export const warn = (evidence: string, remedy: string): Diagnosis => ({ status: "warn", evidence, remedy });
export const fail = (evidence: string, remedy: string): Diagnosis => ({ status: "fail", evidence, remedy });

/** The problems, led by a pass unless one of them is a failure. */
export function withPass(problems: Diagnosis[], evidence: string): Diagnosis[] {
  return problems.some(({ status }) => status === "fail") ? problems : [pass(evidence), ...problems];
}

/** The rows of one check. A check that cannot be made has failed, and the others still run. */
export async function rowsOf(
  check: string,
  examine: () => Diagnosis[] | Promise<Diagnosis[]>,
  harness?: HarnessName,
): Promise<Row[]> {
  try {
    return (await examine()).map((result) => ({ harness, check, ...result }));
  } catch (error) {
    return [{ harness, check, ...fail(messageOf(error), "Correct that, then run the doctor again.") }];
  }
}
