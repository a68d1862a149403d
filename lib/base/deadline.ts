export const LATE = Symbol("late");

let setTimer: (set: () => void) => unknown = (set) => set();

/**
 * No timer can fire before the event loop's next turn, which `turn` must be sure to see. So none is set until then,
 * and a process that ends sooner is spared the runtime's timers, which take half a millisecond to start.
 */
export function setTimersAfter(turn: Promise<unknown>): void {
  setTimer = (set) => turn.then(set, set);
}

/** The result of `work`, or `LATE` once `ms` have passed. The work itself is not stopped. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | typeof LATE> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    setTimer(() => {
      const timer = setTimeout(resolve, ms, LATE);
      const clear = () => clearTimeout(timer);
      work.then(clear, clear);
    });
  });
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
