import { ifPresent, readText, statOf, writeAll } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { withLock } from "../lock.ts";
import type { Format } from "./document.ts";
import type { Store } from "./store.ts";

const GENERATION_BYTES = 128 * 1024;

/**
 * A bounded log of JSON lines, for records that no gate depends on.
 * An append is one `write` call with no lock or flush, so the frequent hooks can afford it.
 */
export class Journal<T extends object> {
  constructor(readonly store: Store, readonly name: string, readonly format: Format<T>) {}

  async append(entry: T): Promise<void> {
    const line = JSON.stringify({ format: this.format.version, ...entry });
    const file = this.#open();
    try {
      // The leading line break ends whatever a killed writer left torn.
      writeAll(file, `\n${line}`);
      const size = file.seekSync(0, Deno.SeekMode.Current);
      if (size > GENERATION_BYTES) await this.#rotate();
    } finally {
      file.close();
    }
  }

  /** The entries that are still kept, oldest first. */
  read(): T[] {
    const schema = this.format.schema();
    return [`${this.name}.old`, this.name]
      .flatMap((name) => readText(this.store.path(name))?.split("\n") ?? [])
      .flatMap((line) => schema.safeParse(parseJsonLine(line)).data ?? []);
  }

  #open(): Deno.FsFile {
    const open = () => Deno.openSync(this.store.path(this.name), { append: true, create: true, mode: 0o600 });
    const file = ifPresent(open);
    if (file) return file;
    this.store.makeFolder(`${this.name}/..`);
    return open();
  }

  /** Makes the full file the `.old` one. */
  #rotate(): Promise<void> {
    const path = this.store.path(this.name);
    return withLock(this.store.path(`${this.name}.lock`), () => {
      // Another writer may have rotated while this one waited.
      const size = statOf(path)?.size ?? 0;
      if (size > GENERATION_BYTES) Deno.renameSync(path, `${path}.old`);
    });
  }
}
