import { BelayError } from "../../lib/base/errors.ts";
import { realPath } from "../../lib/base/folders.ts";
import { readConfig, writeConfig } from "../../lib/harness/config/file.ts";

/** A file's text before and after; `undefined` is no file. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
  /** Belay wrote all of it, as with a skill. */
  isOwn?: boolean;
}

/** Edits held in memory, so that nothing is written until all of them are known to be possible. */
export class Draft {
  readonly #files = new Map<string, FileEdit>();
  readonly #order = new Set<FileEdit>();

  read(path: string): string | undefined {
    return this.#file(path).after;
  }

  /** The text that is on disk. */
  original(path: string): string | undefined {
    return this.#file(path).before;
  }

  write(path: string, text: string | undefined): void {
    const file = this.#file(path);
    file.after = text;
    this.#order.add(file);
  }

  markAsOwn(path: string): void {
    this.#file(path).isOwn = true;
  }

  /** What differs from the disk, in the order of first writing. */
  changes(): FileEdit[] {
    return [...this.#order].filter(({ before, after }) => before !== after);
  }

  #file(path: string): FileEdit {
    // Links can give one file two names, as when harnesses share a folder of skills.
    const key = realPath(path);
    let file = this.#files.get(key);
    if (!file) {
      const text = readConfig(path);
      file = { path, before: text, after: text };
      this.#files.set(key, file);
    }
    return file;
  }
}

/** Makes one change, unless another program has written the file since it was read. */
export function applyChange({ path, before, after }: FileEdit, newMode?: number): void {
  if (readConfig(path) !== before) throw new BelayError(`${path} changed while Belay was editing it. Try again.`);
  writeConfig(path, after, newMode);
}

/** Takes back changes that were made, the last first. */
export function revertChanges(changes: FileEdit[]): void {
  for (const { path, before, after } of changes.toReversed()) applyChange({ path, before: after, after: before });
}
