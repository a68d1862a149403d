import type * as z from "zod/mini";
import { messageOf } from "../base/errors.ts";
import { ifPresent, replaceFile, statOf } from "../base/files.ts";
import { oneLine, withoutTags } from "../base/text.ts";
import { LOCK_WAIT_MS, withLock } from "../lock.ts";
import { attempt, StateError, type Store, storeFailure } from "./store.ts";

/** How one kind of file is stored. */
export interface Format<T> {
  /** Written as `format`. Raise it, with a migration, when an older Belay would misread the file. */
  version: number;
  /** A function, so that a hook builds only the schemas that it reads. */
  schema(): z.ZodMiniType<T>;
  /** Turns the content of a file in an older format into what `schema` expects. */
  migrate?(stored: unknown): unknown;
  /** `false` skips the flush to disk, for what can be rebuilt. */
  durable?: boolean;
}

/** The file is there but cannot be understood. Belay never overwrites such a file. */
export class DamagedStateError extends StateError {
  override name = "DamagedStateError";

  constructor(readonly path: string, why: string) {
    // A parser's complaint quotes the file, which may be anybody's.
    super(`${path} is damaged (${withoutTags(oneLine(why))}). Belay leaves it as it is.`);
  }
}

/** Names the first field that does not fit. `zod/mini` has no words of its own. */
function describeMismatch({ issues: [issue] }: z.core.$ZodError): string {
  const field = issue?.path.join(".") || "the value";
  return issue?.code === "invalid_type" ? `${field}: expected ${issue.expected}` : `${field} has no valid value`;
}

/** Far above any file that Belay writes. A clone can bring one that would take a hook minutes to parse. */
const LARGEST_BYTES = 64 * 1024 * 1024;

/** One JSON file in a store: checked on every read, and changed only under its lock, in one write. */
export class Document<T extends object> {
  constructor(readonly store: Store, readonly name: string, readonly format: Format<T>) {}

  get path(): string {
    return this.store.path(this.name);
  }

  /** The stored value, or `undefined` if there is no file. Needs no lock, as writes replace the file whole. */
  read(): T | undefined {
    const text = attempt("read", this, () => this.#text());
    return text === undefined ? undefined : this.parse(text);
  }

  /** The stored value, else the schema's defaults. */
  readOrEmpty(): T {
    return this.read() ?? this.#empty();
  }

  /**
   * Lets `change` edit the present value in place, stores it if it differs, and gives what `change` returned.
   * With no file yet, the value is `initial()`, by default the schema's defaults. If `change` throws, nothing is stored.
   */
  async update<R>(change: (value: T) => R, initial: () => T = () => this.#empty()): Promise<R> {
    attempt("write", this, () => this.store.makeFolder(`${this.name}/..`));
    const lockPath = this.store.path(`${this.name}.lock`);
    const patience = { waitMs: LOCK_WAIT_MS, isMoving: () => this.#wasJustWritten() };
    let gotLock = false;
    try {
      return await withLock(lockPath, () => {
        gotLock = true;
        return this.#applyChange(change, initial);
      }, patience);
    } catch (error) {
      // An error from inside the lock is the caller's own, or names the file already.
      throw gotLock ? error : storeFailure("write", this, error);
    }
  }

  serialize(value: T): string {
    return `${JSON.stringify({ format: this.format.version, ...value })}\n`;
  }

  parse(text: string): T {
    const json: { format?: unknown } | null = this.#orDamaged(() => JSON.parse(text));
    if (typeof json?.format !== "number") throw this.#damaged("it has no format version");
    if (json.format > this.format.version) {
      throw new StateError(`${this.path} was written by a newer Belay (format ${json.format}). Upgrade Belay.`);
    }
    const { version, migrate } = this.format;
    const current = migrate && json.format < version ? this.#orDamaged(() => migrate(json)) : json;
    const parsed = this.format.schema().safeParse(current);
    if (!parsed.success) throw this.#damaged(describeMismatch(parsed.error));
    return parsed.data;
  }

  #applyChange<R>(change: (value: T) => R, initial: () => T): R {
    const stored = this.read();
    const before = stored && this.serialize(stored);
    const value = stored ?? initial();
    const result = change(value);
    const after = this.serialize(value);
    if (after !== before) attempt("write", this, () => replaceFile(this.path, after, this.format));
    return result;
  }

  /** A recent write shows that the writers ahead of this one are making progress. */
  #wasJustWritten(): boolean {
    const writtenAt = statOf(this.path)?.mtime?.getTime() ?? 0;
    return Math.abs(Date.now() - writtenAt) < LOCK_WAIT_MS;
  }

  #orDamaged<R>(read: () => R): R {
    try {
      return read();
    } catch (error) {
      throw this.#damaged(messageOf(error));
    }
  }

  #text(): string | undefined {
    const path = this.path;
    const info = statOf(path);
    if (!info) return undefined;
    if (!info.isFile) throw this.#damaged("it is no regular file");
    if (info.size > LARGEST_BYTES) throw this.#damaged(`it is larger than ${LARGEST_BYTES / 1024 / 1024} MiB`);
    return ifPresent(() => Deno.readTextFileSync(path));
  }

  #empty(): T {
    return this.format.schema().parse({});
  }

  #damaged(why: string): DamagedStateError {
    return new DamagedStateError(this.path, why);
  }
}
