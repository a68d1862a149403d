import { dirname } from "pathe";
import * as v from "valibot";
import { BelayError, messageOf } from "../base/errors.ts";
import { ifPresent, replaceFile } from "../base/files.ts";
import { withLock } from "../lock.ts";
import { StateError, type Store } from "./store.ts";

/** How one kind of file is stored. */
export interface Format<T> {
  /** Written as `format`. Raise it, with a migration, when an older Belay would misread the file. */
  version: number;
  /** A function, so that a hook builds only the schemas that it reads. */
  schema(): v.GenericSchema<unknown, T>;
  /** `false` skips the flush to disk, for what can be rebuilt. */
  durable?: boolean;
}

/** The file is there but cannot be understood. Belay never overwrites such a file. */
export class DamagedStateError extends StateError {
  override name = "DamagedStateError";

  constructor(readonly path: string, why: string) {
    super(`${path} is damaged (${why}). Belay leaves it as it is.`);
  }
}

/** One JSON file in a store: checked on every read, and changed only under its lock, in one write. */
export class Document<T extends object> {
  constructor(readonly store: Store, readonly name: string, readonly format: Format<T>) {}

  get path(): string {
    return this.store.path(this.name);
  }

  /** The stored value, or `undefined` if there is no file. Needs no lock, as writes replace the file whole. */
  read(): T | undefined {
    const text = this.#attempt("read", () => ifPresent(() => Deno.readTextFileSync(this.path)));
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
    this.#attempt("write", () => this.store.makeFolder(dirname(this.name)));
    let locked = false;
    return await withLock(this.store.path(`${this.name}.lock`), () => {
      locked = true;
      const stored = this.read();
      const before = stored && this.serialize(stored);
      const value = stored ?? initial();
      const result = change(value);
      const after = this.serialize(value);
      if (after !== before) this.#attempt("write", () => replaceFile(this.path, after, this.format));
      return result;
    }).catch((error) => Promise.reject(locked ? error : this.#failure("write", error)));
  }

  serialize(value: T): string {
    return `${JSON.stringify({ format: this.format.version, ...value })}\n`;
  }

  parse(text: string): T {
    let json: { format?: unknown } | null;
    try {
      json = JSON.parse(text);
    } catch (error) {
      throw this.#damaged(messageOf(error));
    }
    if (typeof json?.format !== "number") throw this.#damaged("it has no format version");
    if (json.format > this.format.version) {
      throw new StateError(`${this.path} was written by a newer Belay (format ${json.format}). Upgrade Belay.`);
    }
    const result = v.safeParse(this.format.schema(), json);
    if (result.success) return result.output;
    throw this.#damaged(`${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
  }

  #empty(): T {
    return v.parse(this.format.schema(), {});
  }

  #damaged(why: string): DamagedStateError {
    return new DamagedStateError(this.path, why);
  }

  #attempt<R>(action: string, operation: () => R): R {
    try {
      return operation();
    } catch (error) {
      throw this.#failure(action, error);
    }
  }

  #failure(action: string, cause: unknown): Error {
    if (cause instanceof BelayError) return cause;
    return new StateError(`Cannot ${action} ${this.store.root}/${this.name}: ${messageOf(cause)}`, { cause });
  }
}
