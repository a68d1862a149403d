import { ancestors, isInside } from "../../base/folders.ts";

interface Copy {
  source: string;
  target: string;
  /** What to do if the copy goes, for each original that went while it was there. */
  whenGone: (() => void)[];
}

/** The copies that a command has made so far, so that `cp .env .env.old && rm .env` is known to lose nothing. */
export class Copies {
  readonly #bySource = new Map<string, Copy>();

  get count(): number {
    return this.#bySource.size;
  }

  note(source: string, target: string): void {
    const whenGone = this.#bySource.get(source)?.whenGone ?? [];
    this.#bySource.set(source, { source, target, whenGone });
  }

  /** Where a copy outlives what is at `path`. If a later part of the command deletes that copy, `whenGone` runs. */
  outlive(path: string, whenGone: () => void): string | undefined {
    if (this.count === 0) return undefined;
    const copies = ancestors(path).flatMap((source) => this.#bySource.get(source) ?? []);
    const copy = copies.find(({ target }) => !isInside(path, target));
    copy?.whenGone.push(whenGone);
    return copy && copy.target + path.slice(copy.source.length);
  }

  forgetIn(deleted: string): void {
    for (const [source, { target, whenGone }] of this.#bySource) {
      if (!isInside(deleted, target)) continue;
      this.#bySource.delete(source);
      for (const report of whenGone) report();
    }
  }
}
