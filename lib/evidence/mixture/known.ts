/** The results that need no run: those of earlier mixtures, and receipts of the same content. */
import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import { entriesOf, lstatOf, removeIfPresent } from "../../base/files.ts";
import { commandLine } from "../../model/pins.ts";
import { DamagedStateError, Document, type Format } from "../../state/document.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import { StateError, type Store } from "../../state/store.ts";
import { type CommandResult, commandResultSchema, readReceipt } from "../receipts.ts";
import type { NamedCommand } from "../run_command.ts";
import { isStoredCommand } from "../stored_command.ts";

const knownSchema = () => z.object({ result: commandResultSchema() });

const KNOWN: Format<z.infer<ReturnType<typeof knownSchema>>> = { version: 1, schema: knownSchema, durable: false };

const FOLDER = "mixtures";
const KEPT_RESULTS = 100;

export class KnownResults {
  /** By the source's hash, newest first. */
  readonly #receipts = new Map<string, CommandResult[]>();

  /** Receipts are read only for these hashes. */
  constructor(readonly store: Store, hashes: string[]) {
    const names = entriesOf(store.path("receipts")).map(({ name }) => name).sort().reverse();
    for (const name of names.filter((name) => name.endsWith(DOCUMENT_ENDING))) {
      const receipt = unlessUnreadable(() => readReceipt(store, name, store.root));
      if (!receipt || receipt.unsteady.length > 0 || !hashes.includes(receipt.source)) continue;
      this.#receipts.set(receipt.source, [...this.#receipts.get(receipt.source) ?? [], ...receipt.results]);
    }
  }

  /** The check's latest result in the real tree, when that had this content. */
  inTree(hash: string, check: NamedCommand): CommandResult | undefined {
    const results = this.#receipts.get(hash) ?? [];
    return results.find(({ command, ended }) => !ended && isStoredCommand(command, commandLine(check)));
  }

  /** The check's trusted result in the copy that `key` describes. */
  inCopy(key: string[], check: NamedCommand): CommandResult | undefined {
    return unlessUnreadable(() => this.#document(key, check).read()?.result);
  }

  async keep(key: string[], check: NamedCommand, result: CommandResult): Promise<void> {
    try {
      await this.#document(key, check).update(() => {}, () => ({ result }));
    } catch (error) {
      // The check is then run again next time.
      if (!(error instanceof DamagedStateError)) throw error;
    }
    const folder = this.store.path(FOLDER);
    const paths = entriesOf(folder).map(({ name }) => `${folder}/${name}`).filter((path) =>
      path.endsWith(DOCUMENT_ENDING)
    );
    const writtenAt = (path: string) => lstatOf(path)?.mtime?.getTime() ?? 0;
    const oldest = paths.sort((left, right) => writtenAt(right) - writtenAt(left)).slice(KEPT_RESULTS);
    for (const path of oldest) [path, `${path}.lock`].forEach(removeIfPresent);
  }

  #document(key: string[], check: NamedCommand) {
    const name = digest(JSON.stringify([key, check.name, commandLine(check), check.report]));
    return new Document(this.store, `${FOLDER}/${name}${DOCUMENT_ENDING}`, KNOWN);
  }
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof StateError) return undefined;
    throw error;
  }
}
