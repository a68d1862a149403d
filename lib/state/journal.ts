import { ifPresent, readText, writeAll } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { withLock } from "../lock.ts";
import type { Format } from "./document.ts";
import { ifFitting } from "./schema.ts";
import type { Store } from "./store.ts";

const GENERATION_BYTES = 128 * 1024;

/**
 * A bounded log of JSON lines, for records that no gate depends on.
 * An append is one `write` call with no lock or flush, so the frequent hooks can afford it.
 */
export class Journal<T extends object> {
  constructor(readonly store: Store, readonly name: string, readonly format: Format<T>) {}

  async append(entry: T): Promise<void> {
    const path = this.store.path(this.name);
    const open = () => Deno.openSync(path, { append: true, create: true, mode: 0o600 });
    const file = ifPresent(open) ?? (this.store.makeFolder(`${this.name}/..`), open());
    try {
      // The leading line break ends whatever a killed writer left torn.
      writeAll(file, `\n${JSON.stringify({ format: this.format.version, ...entry })}`);
      if (file.seekSync(0, Deno.SeekMode.Current) > GENERATION_BYTES) await this.#rotate(path);
    } finally {
      file.close();
    }
  }

  /** The entries that are still kept, oldest first. */
  read(): T[] {
    const schema = this.format.schema();
    return [`${this.name}.old`, this.name]
      .flatMap((name) => readText(this.store.path(name))?.split("\n") ?? [])
      .flatMap((line) => ifFitting(schema, parseJsonLine(line)) ?? []);
  }

  #rotate(path: string): Promise<void> {
    return withLock(this.store.path(`${this.name}.lock`), () => {
      // Another writer may have rotated while this one waited.
      if ((ifPresent(() => Deno.statSync(path).size) ?? 0) > GENERATION_BYTES) Deno.renameSync(path, `${path}.old`);
    });
  }
}
