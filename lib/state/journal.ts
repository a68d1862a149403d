import { ifPresent, readText, writeAll } from "../base/files.ts";
import { parseJsonLine } from "../base/lines.ts";
import { rotate } from "./change.ts";
import type { Format } from "./document.ts";
import type { Store } from "./store.ts";

const GENERATION_BYTES = 128 * 1024;

/**
 * A bounded log of JSON lines, for records that no gate depends on.
 * An append is one `write` call with no lock or flush, so the frequent hooks can afford it.
 */
export class Journal<T extends object> {
  constructor(readonly store: Store, readonly name: string, readonly format: Format<T>) {}

  append(entry: T): Promise<void> {
    return appendLine(this.store, this.name, { format: this.format.version, ...entry });
  }

  /** The entries that are still kept, oldest first. */
  read(): T[] {
    const schema = this.format.schema();
    return [`${this.name}.old`, this.name]
      .flatMap((name) => readText(this.store.path(name))?.split("\n") ?? [])
      .flatMap((line) => schema.safeParse(parseJsonLine(line)).data ?? []);
  }
}

/** `Journal.append`, for a hook that would load all of a journal and its schema only for this. */
export async function appendLine(store: Store, name: string, entry: { format: number }): Promise<void> {
  const path = store.path(name);
  const open = () => Deno.openSync(path, { append: true, create: true, mode: 0o600 });
  const file = ifPresent(open) ?? (store.makeFolder(`${name}/..`), open());
  try {
    // The leading line break ends whatever a killed writer left torn.
    writeAll(file, `\n${JSON.stringify(entry)}`);
    if (file.seekSync(0, Deno.SeekMode.Current) > GENERATION_BYTES) await rotate(store, name, GENERATION_BYTES);
  } finally {
    file.close();
  }
}
