import { type Column, harnessOf } from "./columns.ts";
import type { Stage } from "./stage.ts";

/** A sentence for each column that needs one. That of `codex` covers code mode too. */
export type Remarks = Partial<Record<Column, string>>;

/** One row of the table. A file in `matrix/scenarios/` exports its rows as `scenarios`. */
export interface Scenario {
  /** What a pass shows, as the table words it. */
  behaviour: string;
  /** Why a harness cannot show the behaviour. Its cell is not run. */
  limits?: Remarks;
  /** How a harness's pass differs from the others'. */
  notes?: Remarks;
  /** The project's first commit. A file that starts with `#!` is executable. */
  files?: Record<string, string>;
  /** It opens sessions in other harnesses too, so Belay is installed into all of them. */
  crossHarness?: boolean;
  /** Runs once before any cell, with the network at hand: the place to build something into `MATRIX_CACHE`. */
  prepare?(): Promise<void>;
  /** Takes the place of the usual `stage.install()`. */
  install?(stage: Stage): Promise<unknown>;
  run(stage: Stage): Promise<void>;
}

export function remarkFor(remarks: Remarks | undefined, column: Column): string | undefined {
  return remarks?.[column] ?? remarks?.[harnessOf(column)];
}
