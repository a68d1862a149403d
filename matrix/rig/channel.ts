/** Far more than any step needs on a loaded machine: it only keeps a hang from lasting for ever. */
const PATIENCE_MS = 300_000;

/** Waits for `work`, and fails with what was awaited if it never ends. */
export async function patiently<T>(awaited: string, work: Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error(`Gave up waiting for ${awaited}.`)), PATIENCE_MS);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A queue with one reader, who waits when it is empty. */
export class Channel<T> {
  #items: T[] = [];
  #failure?: Error;
  #wake = () => {};

  put(item: T): void {
    this.#items.push(item);
    this.#wake();
  }

  /** Makes `take` throw once the queue is empty. */
  fail(failure: Error): void {
    this.#failure ??= failure;
    this.#wake();
  }

  async take(awaited: string): Promise<T> {
    while (this.#items.length === 0) {
      if (this.#failure) throw this.#failure;
      await patiently(awaited, new Promise<void>((resolve) => this.#wake = resolve));
    }
    return this.#items.shift()!;
  }
}
