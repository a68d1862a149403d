export const LATE = Symbol("late");

/** The result of `work`, or `LATE` once `ms` have passed. The work itself is not stopped. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | typeof LATE> {
  const timeout = Promise.withResolvers<typeof LATE>();
  const timer = setTimeout(() => timeout.resolve(LATE), Math.max(0, ms));
  try {
    return await Promise.race([work, timeout.promise]);
  } finally {
    clearTimeout(timer);
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
