export const LATE = Symbol("late");

let whenTimersStart: (set: () => void) => unknown = (set) => set();

/**
 * Sets no timer of `within` until `turn`, which must be sure to settle soon. Work that is over by then needs none, and
 * the runtime's timers take half a millisecond to start.
 */
export function setTimersAfter(turn: Promise<unknown>): void {
  whenTimersStart = (set) => turn.then(set, set);
}

/** The result of `work`, or `LATE` once `ms` have passed. The work itself is not stopped. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | typeof LATE> {
  return new Promise((resolve, reject) => {
    const due = performance.now() + ms;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOver = false;
    const end = () => {
      isOver = true;
      if (timer !== undefined) clearTimeout(timer);
    };
    work.then(resolve, reject);
    work.then(end, end);
    whenTimersStart(() => {
      if (!isOver) timer = setTimeout(resolve, Math.max(0, due - performance.now()), LATE);
    });
  });
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
