/** The text of the index: files that never change, each a filter followed by a run of one session's passages. */
import { concatBytes } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { BelayError, messageOf } from "../../base/errors.ts";
import { entriesOf, ifPresent, removeIfPresent } from "../../base/files.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { StateError, type Store } from "../../state/store.ts";
import { buildFilter } from "./filter.ts";
import { PARTS } from "./layout.ts";

/** A message, or a piece of a long one, with its secrets masked. */
const passageSchema = () =>
  z.object({
    /** Its place in the session, from 1. */
    number: z.number(),
    role: z.enum(["user", "assistant", "memory"]),
    at: z.number(),
    /** Set where a later record can revise the message. */
    id: z.optional(z.string()),
    text: z.string(),
  });

export type Passage = z.infer<ReturnType<typeof passageSchema>>;

export const partSchema = () =>
  z.object({
    /** The name of its file. */
    name: z.uuid(),
    filterBytes: z.number(),
    textBytes: z.number(),
  });

export type Part = z.infer<ReturnType<typeof partSchema>>;

export class Parts {
  readonly #folder: string;
  readonly #schema = z.array(passageSchema());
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
    const result = this.#schema.safeParse(parseJsonLine(new TextDecoder().decode(json)));
    if (!result.success) throw this.#damaged(part);
    return result.data;
  }

  removeAllBut(owners: { parts: Part[] }[]): void {
    const unused = this.names();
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
