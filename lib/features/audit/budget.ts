/** A bound on the work for one file, in steps and not in time, so that a folder gives the same report anywhere. */

const STEP_LIMIT = 10_000_000;

let stepsLeft = Infinity;

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new RangeError("The analysis takes too many steps.");
}

/** The result of `work`, or that of `giveUp` if the steps or the stack run out. */
export function withinBudget<T>(work: () => T, giveUp: () => T): T {
  stepsLeft = STEP_LIMIT;
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError) return giveUp();
    throw error;
  } finally {
    stepsLeft = Infinity;
  }
}
