import { dirname } from "@std/path/posix";
import { addedToFile } from "../added_lines.ts";
import { type Delete, noEffects, type Run, type Write } from "../effects.ts";
import { isStream } from "../links.ts";
import type { Budget } from "./budget.ts";
import type { Disk } from "./disk.ts";
import { isKnown, legible, UNKNOWN } from "./unknown.ts";

/** After this many runs, repeats are dropped, so that a padded command cannot make the rules late. */
const MAX_REPEATABLE_RUNS = 1000;

export interface WriteOptions {
  /** What is written, as far as it is known. */
  text?: string;
  /** What the file held stays, as with `>>`. */
  keeps?: boolean;
  /** A link at the path is replaced instead of followed. */
  replacesLink?: boolean;
  tree?: boolean;
}

export interface DeleteOptions {
  recursive?: boolean;
  /** Where it is moved to. */
  to?: string;
}

/** Everything in a folder, as `*` or `find` names it. Deleting all of it is deleting the folder. */
export interface FolderListing {
  folder: string;
  /** The entries that are not deleted yet. */
  left: Set<string>;
  /** The conditions that it was made under. A delete under more of them picks and chooses. */
  conditions: number;
  /** An entry stands for the files at every depth, so a plain delete is enough. */
  deep: boolean;
}

/** Collects the effects of one command, each once. Paths are absolute, and may be partly unknown. */
export class Recorder {
  readonly effects = noEffects();
  readonly listings: FolderListing[] = [];
  readonly #seen = new Set<string>();

  constructor(private readonly disk: Disk, private readonly budget: Budget) {}

  run(run: Run): void {
    const { runs } = this.effects;
    if (runs.length < MAX_REPEATABLE_RUNS || this.#isNew(JSON.stringify(run))) runs.push(run);
  }

  syntaxError(problem: string): void {
    this.effects.mayDestroy = true;
    if (this.#isNew(`syntax ${problem}`)) this.effects.syntaxErrors.push(legible(problem));
  }

  write(path: string, { text = UNKNOWN, keeps, replacesLink, tree }: WriteOptions = {}): void {
    if (isStream(path)) return;
    if (!isKnown(path)) {
      if (!keeps) this.effects.mayDestroy = true;
      return;
    }
    const write: Write = { path: replacesLink ? this.disk.entry(path) : this.disk.destination(path) };
    if (isStream(write.path)) return;
    const earlier = keeps && this.disk.exists(write.path) ? `${this.disk.content(write.path)}\n` : "";
    this.disk.planContent(write.path, earlier + text);
    if (!this.#isNew(`write ${tree} ${write.path} ${text}`)) return;
    if (text.replaceAll(UNKNOWN, "").trim()) {
      write.added = keeps ? legible(text) : addedToFile(write.path, legible(text));
    }
    if (tree) write.tree = true;
    this.effects.writes.push(write);
  }

  delete(path: string, { recursive = false, to }: DeleteOptions, conditions: number): void {
    if (!isKnown(path)) {
      this.effects.mayDestroy = true;
      return;
    }
    const gone = { path: this.disk.entry(path), recursive, moved: to !== undefined };
    // A loop over `*` names paths below plain files too, where nothing can be.
    if (this.disk.isListedFile(dirname(gone.path))) return;
    this.#addDelete(gone);
    this.budget.spend(this.listings.length);
    const target = to !== undefined && isKnown(to) ? this.disk.destination(to) : to;
    for (const { folder, left, deep, conditions: listedUnder } of this.listings) {
      const mayStayInside = target !== undefined && (!isKnown(target) || `${target}/`.startsWith(`${folder}/`));
      if (mayStayInside || conditions > listedUnder || !(recursive || deep)) continue;
      const wasLast = left.delete(gone.path) && left.size === 0;
      if (wasLast) this.#addDelete({ ...gone, path: folder, recursive: true });
    }
  }

  read(path: string): void {
    if (!isKnown(path) || isStream(path)) return;
    const destination = this.disk.destination(path);
    if (this.#isNew(`read ${destination}`)) this.effects.reads.push(destination);
  }

  makeFolder(path: string): void {
    if (!isKnown(path) || this.disk.isFolder(path)) return;
    const destination = this.disk.destination(path);
    this.disk.planFolder(destination);
    this.effects.folders.push(destination);
  }

  /** Notes that `paths` are all that `folder` holds. */
  list(folder: string, paths: string[], kind: Pick<FolderListing, "conditions" | "deep">): void {
    if (!isKnown(folder)) return;
    const left = new Set(paths.map((path) => this.disk.entry(path)));
    this.listings.push({ folder: this.disk.destination(folder), left, ...kind });
  }

  #addDelete(gone: Delete): void {
    if (this.#isNew(`delete ${gone.recursive} ${gone.moved} ${gone.path}`)) this.effects.deletes.push(gone);
  }

  #isNew(key: string): boolean {
    this.budget.spendOnText(key.length);
    if (this.#seen.has(key)) return false;
    this.#seen.add(key);
    return true;
  }
}
