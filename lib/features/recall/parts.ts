/** The text of the index: files that never change, each a filter followed by a run of one session's passages. */
import { concatBytes } from "@noble/hashes/utils.js";
import { BelayError, messageOf } from "../../base/errors.ts";
import { entriesOf, ifPresent, removeIfPresent } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import type { Said } from "../../harness/history.ts";
import { StateError, type Store } from "../../state/store.ts";
import { buildFilter } from "./filter.ts";
import { PARTS } from "./layout.ts";

/** A message, or a piece of a long one, with its secrets masked. */
export interface Passage extends Said {
  /** Its place in the session, from 1. */
  number: number;
  at: number;
}

export interface Part {
  name: string;
  filterBytes: number;
  textBytes: number;
}

/** A search reads megabytes of passages, so one is checked in one go and not copied. */
function isPassage(passage: Passage | null): boolean {
  return typeof passage?.number === "number" && typeof passage.at === "number" && typeof passage.text === "string" &&
    ["user", "assistant", "memory"].includes(passage.role) &&
    (passage.id === undefined || typeof passage.id === "string");
}

export class Parts {
  readonly #folder: string;
  /** Shared by all reads: a search reads thousands of filters. */
  #buffer = new Uint8Array(0);

  constructor(home: Store) {
    this.#folder = home.path(PARTS);
  }

  names(): Set<string> {
    return new Set(entriesOf(this.#folder).map((entry) => entry.name));
  }

  /** No reader sees the file until the catalog names it, so it needs no temporary name. */
  write(passages: Passage[]): Part {
    const filter = buildFilter(passages.map((passage) => passage.text));
    const json = new TextEncoder().encode(JSON.stringify(passages));
    const content = concatBytes(filter, json);
    const name = crypto.randomUUID();
    try {
      Deno.writeFileSync(`${this.#folder}/${name}`, content, { mode: 0o600 });
    } catch (cause) {
      throw new StateError(`Cannot write in ${this.#folder}: ${messageOf(cause)}`, { cause });
    }
    return { name, filterBytes: filter.length, textBytes: json.length };
  }

  /** Valid only until the next read. */
  filter(part: Part): Uint8Array {
    return this.#read(part, part.filterBytes);
  }

  passages(part: Part): Passage[] {
    const json = this.#read(part, part.filterBytes + part.textBytes).subarray(part.filterBytes);
    const passages = parseJsonLine(new TextDecoder().decode(json));
    if (!Array.isArray(passages) || !passages.every(isPassage)) throw this.#damaged(part);
    return passages;
  }

  /** `among` is what `names` gave, if no part has been written since. */
  removeAllBut(owners: { parts: Part[] }[], among = this.names()): void {
    const unused = new Set(among);
    for (const { name } of owners.flatMap(({ parts }) => parts)) unused.delete(name);
    for (const name of unused) removeIfPresent(`${this.#folder}/${name}`);
  }

  #read(part: Part, length: number): Uint8Array {
    if (this.#buffer.length < length) this.#buffer = new Uint8Array(length * 2);
    const bytes = this.#buffer.subarray(0, length);
    const file = ifPresent(() => Deno.openSync(`${this.#folder}/${part.name}`));
    try {
      if (file?.readSync(bytes) !== length) throw this.#damaged(part);
      return bytes;
    } finally {
      file?.close();
    }
  }

  #damaged(part: Part): DamagedPartError {
    return new DamagedPartError(`${this.#folder}/${part.name} is damaged or gone.`, part);
  }
}

export class DamagedPartError extends BelayError {
  override name = "DamagedPartError";

  constructor(message: string, readonly part: Part) {
    super(message);
  }
}
