import { tooMuchWork } from "../limits.ts";

const BASE_STEPS = 500_000;
const STEPS_PER_CHARACTER = 4;
const CHARACTERS_PER_STEP = 16;
const STEPS_BETWEEN_CLOCK_READS = 4096;
/** A hook that misses its deadline lets the call run, so on a slow machine the analysis must give up first. */
const MAX_MILLISECONDS = 3000;

/** Bounds the work on one command or pattern. It never cuts the analysis short quietly: past the bound, it throws. */
export class Budget {
  #left: number;
  #nextClockRead: number;
  readonly #deadline = Date.now() + MAX_MILLISECONDS;

  constructor(textLength: number, private readonly overLimit: () => Error = tooMuchWork) {
    this.#left = BASE_STEPS + textLength * STEPS_PER_CHARACTER;
    this.#nextClockRead = this.#left - STEPS_BETWEEN_CLOCK_READS;
  }

  spend(steps = 1): void {
    this.#left -= steps;
    if (this.#left > this.#nextClockRead) return;
    if (this.#left < 0 || Date.now() > this.#deadline) throw this.overLimit();
    this.#nextClockRead = this.#left - STEPS_BETWEEN_CLOCK_READS;
  }

  spendOnText(length: number): void {
    this.spend(1 + length / CHARACTERS_PER_STEP);
  }
}
