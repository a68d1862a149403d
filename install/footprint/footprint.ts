import { dirname } from "@std/path/posix";
import { digest } from "../../lib/base/digest.ts";
import type { Env } from "../../lib/base/env.ts";
import { BelayError, messageOf } from "../../lib/base/errors.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { ancestors, isInside } from "../../lib/base/folders.ts";
import { removeLitter, writeConfig } from "../../lib/harness/config/file.ts";
import type { Document } from "../../lib/state/document.ts";
import { Backups } from "./backups.ts";
import { applyChange, Draft, type FileEdit, revertChanges } from "./draft.ts";
import { removeIfEmpty } from "./folders.ts";
import { type Ledger, ledgerDocument, readLedger } from "./ledger.ts";

const BLANK = /^\s*(?:\{\s*\})?\s*$/;

const stamp = (text: string | undefined) => text === undefined ? "absent" : digest(text);

function union<T>(old: T[], added: T[]): T[] {
  return [...new Map([...old, ...added].map((item) => [JSON.stringify(item), item])).values()];
}

/** What the installer changes: pending edits, with the backups and the ledger that make them reversible. */
export class Footprint {
  readonly draft = new Draft();
  readonly backups: Backups;
  readonly ledger: Ledger;
  readonly #document: Document<Ledger>;

  constructor(env: Env) {
    this.#document = ledgerDocument(env);
    this.ledger = readLedger(env);
    this.backups = new Backups(env);
    this.noteFolders(this.backups.folder);
    for (const [path, { existed }] of Object.entries(this.ledger.files)) if (existed) this.backups.takeOver(path);
  }

  /** Changes a file that others write too, and keeps a backup from before the first change. */
  edit(owner: string, path: string, text: string): void {
    const before = this.draft.read(path);
    if (text !== before && !this.ledger.files[path]) {
      this.ledger.files[path] = { owners: [], existed: before !== undefined, written: [stamp(before)] };
      if (before !== undefined) this.backups.write(path, before);
    }
    this.#own(owner, path);
    this.amend(path, text);
  }

  /** Changes a file without taking charge of it. */
  amend(path: string, text: string): void {
    const before = this.draft.read(path);
    if (text === before) return;
    const file = this.ledger.files[path];
    if (file) file.written = this.#isUntouched(path) ? [stamp(this.draft.original(path)), stamp(text)] : [];
    this.draft.write(path, text);
    this.noteFolders(dirname(path));
  }

  /** Writes a file that is wholly Belay's. False if the user wrote or changed it, in which case it stays. */
  place(owner: string, path: string, text: string): boolean {
    const before = this.draft.read(path);
    const isFree = before === undefined || before === text;
    if (!isFree && !this.#isUntouched(path)) return false;
    const file = this.ledger.files[path] ??= { owners: [], existed: false, written: [] };
    if (!this.#isUntouched(path)) file.written = [stamp(before)];
    this.edit(owner, path, text);
    this.draft.markAsOwn(path);
    return true;
  }

  /** For a file that holds Belay's entries although the ledger knows nothing of it: no copy of it is a clean one. */
  adopt(owner: string, path: string): void {
    this.backups.takeOver(path);
    this.ledger.files[path] ??= { owners: [], existed: this.backups.read(path) !== undefined, written: [] };
    this.#own(owner, path);
  }

  /** Puts back each file that only `owner` needed. One that somebody else has edited stays as the draft has it. */
  release(owner: string): void {
    for (const [path, file] of Object.entries(this.ledger.files)) {
      if (!file.owners.includes(owner)) continue;
      file.owners = file.owners.filter((other) => other !== owner);
      if (file.owners.length) continue;
      const isUntouched = this.#isUntouched(path);
      if (file.existed && isUntouched) this.draft.write(path, this.backups.read(path) ?? this.draft.read(path));
      if (!file.existed && (isUntouched || BLANK.test(this.draft.read(path) ?? ""))) this.draft.write(path, undefined);
      this.backups.write(path, undefined);
      delete this.ledger.files[path];
    }
  }

  /** Remembers which of `folder` and the folders above it are about to be made. */
  noteFolders(folder: string): void {
    const missing = ancestors(folder).filter((place) => !lstatOf(place));
    this.ledger.folders = [...new Set([...this.ledger.folders, ...missing])];
  }

  /** The pending changes that a person would want to see. */
  changes(): FileEdit[] {
    return this.draft.changes();
  }

  /** Every file that `commit` replaces or removes, the ledger aside. */
  touchedPaths(): string[] {
    return [...this.changes(), ...this.backups.changes()].map(({ path }) => path);
  }

  /** Writes everything, in an order that leaves each step reversible if the next never comes. */
  commit(): void {
    this.backups.saveNew();
    const stored = this.#document.readOrEmpty();
    this.#store({
      sites: union(stored.sites, this.ledger.sites),
      permits: union(stored.permits, this.ledger.permits),
      files: { ...stored.files, ...this.ledger.files },
      folders: this.ledger.folders,
    });
    this.#applyAllOrNone(stored);
    this.backups.dropObsolete();
    for (const path of Object.keys(stored.files)) [path, this.backups.pathOf(path)].forEach(removeLitter);
    this.removeEmptyFolders(this.touchedPaths());
    this.#store(this.ledger);
  }

  /** A write can fail in ways that no check foresees, as on a full disk or a file that is a mount point. */
  #applyAllOrNone(stored: Ledger): void {
    const applied: FileEdit[] = [];
    try {
      for (const change of this.changes()) {
        applyChange(change);
        applied.push(change);
      }
    } catch (cause) {
      revertChanges(applied);
      this.#store({ ...stored, folders: this.ledger.folders });
      this.backups.revertNew();
      this.removeEmptyFolders(this.touchedPaths());
      throw new BelayError(`${messageOf(cause)}\nEvery configuration is as it was before.`, { cause });
    }
  }

  /** Removes the folders that the installer made, where they are empty again: all, or those `above` some paths. */
  removeEmptyFolders(above?: string[]): void {
    const folders = this.ledger.folders.filter((folder) => above?.some((path) => isInside(folder, path)) ?? true);
    removeIfEmpty(folders);
  }

  #store(ledger: Ledger): void {
    const text = this.#document.serialize(ledger);
    if (text !== this.#document.serialize(this.#document.readOrEmpty())) writeConfig(this.#document.path, text, 0o600);
  }

  #own(owner: string, path: string): void {
    const owners = this.ledger.files[path]?.owners;
    if (owners && !owners.includes(owner)) owners.push(owner);
  }

  #isUntouched(path: string): boolean {
    return this.ledger.files[path]?.written.includes(stamp(this.draft.read(path))) ?? false;
  }
}
