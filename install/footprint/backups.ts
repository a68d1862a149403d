/** Copies of the user's configurations from before Belay's first edit. They hold tokens, so they stay in the home store. */
import { basename } from "@std/path/posix";
import { digest } from "../../lib/base/digest.ts";
import type { Env } from "../../lib/base/env.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { homeStore, type Store } from "../../lib/state/store.ts";
import { applyChange, Draft, type FileEdit, revertChanges } from "./draft.ts";

export const BACKUPS = "backups";
/** Belay 0.1.0 kept each backup beside its file, with this ending. */
const OLD_ENDING = ".belay-backup";

/** The backups, with pending changes to them. */
export class Backups {
  readonly #draft = new Draft();
  readonly #home: Store;

  constructor(env: Env) {
    this.#home = homeStore(env);
  }

  get folder(): string {
    return this.#home.path(BACKUPS);
  }

  /** Where the backup of the file at `path` is kept. */
  pathOf(path: string): string {
    return `${this.folder}/${digest(path)}-${basename(path)}`;
  }

  read(path: string): string | undefined {
    return this.#draft.read(this.pathOf(path));
  }

  /** `undefined` drops the backup. */
  write(path: string, text: string | undefined): void {
    this.#draft.write(this.pathOf(path), text);
  }

  /** Moves a backup that lies beside the file into the store. Belay never made a link under that name. */
  takeOver(path: string): void {
    const old = path + OLD_ENDING;
    const text = lstatOf(old)?.isFile ? this.#draft.read(old) : undefined;
    if (text === undefined) return;
    this.write(path, text);
    this.#draft.write(old, undefined);
  }

  changes(): FileEdit[] {
    return this.#draft.changes();
  }

  /** The backups that leave their old place. */
  takenOver(): string[] {
    return this.changes().map(({ path }) => path).filter((path) => path.endsWith(OLD_ENDING));
  }

  saveNew(): void {
    const saved = this.#saved();
    if (saved.length) this.#home.makeFolder(BACKUPS);
    for (const change of saved) applyChange(change, 0o600);
  }

  revertNew(): void {
    revertChanges(this.#saved());
  }

  dropObsolete(): void {
    for (const change of this.changes()) if (change.after === undefined) applyChange(change);
  }

  #saved(): FileEdit[] {
    return this.changes().filter(({ after }) => after !== undefined);
  }
}
