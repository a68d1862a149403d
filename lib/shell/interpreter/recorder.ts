import { dirname } from "@std/path/posix";
import { addedToFile } from "../added_lines.ts";
import { type Delete, noEffects, type Run, type TreeSource, type Write } from "../effects.ts";
import { isStream } from "../links.ts";
import type { Budget } from "./budget.ts";
import { Copies } from "./copies.ts";
import type { Disk } from "./disk.ts";
import { isKnown, legible, UNKNOWN } from "./unknown.ts";

/** After this many runs, repeats are dropped, so that a padded command cannot make the rules late. */
const MAX_REPEATABLE_RUNS = 1000;

export interface WriteOptions {
  /** What is written, as far as it is known. */
  text?: string;
  /** What the file held stays, as with `>>`. */
  keeps?: boolean;
  /** What the file held is edited, backed up or left alone, rather than thrown away. */
  spares?: boolean;
  /** A link at the path is replaced instead of followed. */
  replacesLink?: boolean;
  tree?: boolean;
  from?: TreeSource;
}

export interface DeleteOptions {
  recursive?: boolean;
  /** Where it is moved to. */
  to?: string;
  /** The content can be had again, from the trash, an archive or git. */
  survives?: boolean;
}

/** A search such as that of `find`, whose results are known only by stand-ins. */
export interface Search {
  folder: string;
  /** Whether it finds this file, or with `withContents` a folder that the file is in. */
  reaches(file: string, withContents: boolean): boolean;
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
  readonly #copies = new Copies();
  readonly #searches = new Map<string, Search>();
  readonly #tested = new Set<string>();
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

  write(path: string, { text = UNKNOWN, keeps, spares, replacesLink, tree, from }: WriteOptions = {}): void {
    if (isStream(path)) return;
    if (!isKnown(path)) {
      if (!keeps) this.effects.mayDestroy = true;
      return;
    }
    const write: Write = { path: replacesLink ? this.disk.entry(path) : this.disk.destination(path) };
    if (isStream(write.path)) return;
    const earlier = keeps && this.disk.exists(write.path) ? `${this.disk.content(write.path)}\n` : "";
    this.disk.planContent(write.path, earlier + text);
    if (!this.#isNew(`write ${tree} ${keeps || spares} ${write.path} ${from?.path} ${text}`)) return;
    if (text.replaceAll(UNKNOWN, "").trim()) {
      write.added = keeps ? legible(text) : addedToFile(write.path, legible(text));
    }
    if (tree) write.tree = true;
    if (from && isKnown(from.path) && !this.#copies.outlive(write.path, () => write.from = from)) write.from = from;
    const search = this.#searches.get(write.path);
    if (search) write.search = { folder: search.folder, picks: (file) => search.reaches(file, false) };
    const replace = () => write.replaces = true;
    if (!keeps && !spares && !tree) {
      const keptAt = this.#copies.outlive(write.path, replace);
      write.replaces = keptAt === undefined;
      if (keptAt && isKnown(keptAt)) write.keptAt = keptAt;
    }
    this.effects.writes.push(write);
  }

  delete(path: string, { recursive = false, to, survives }: DeleteOptions, conditions: number): void {
    if (!isKnown(path)) {
      this.effects.mayDestroy = true;
      return;
    }
    const gone: Delete = { path: this.disk.entry(path), recursive, moved: to !== undefined };
    // A loop over `*` names paths below plain files too, where nothing can be.
    if (this.disk.isListedFile(dirname(gone.path))) return;
    const search = this.#searches.get(gone.path);
    if (search) gone.search = { folder: search.folder, picks: (file) => search.reaches(file, recursive) };
    if (to !== undefined) this.copy(path, to);
    this.#noteSurvival(gone, survives || (to !== undefined && !isKnown(to)));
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

  /** Notes that the command asks whether a file is there, and that it is. */
  tested(path: string): void {
    this.#tested.add(this.disk.destination(path));
  }

  /** Runs a branch that is there for when a test fails. `[ -f .env ] || cp example .env` replaces nothing. */
  asFallback<T>(run: () => T): T {
    const start = this.effects.writes.length;
    const result = run();
    for (const write of this.effects.writes.slice(start)) if (this.#tested.has(write.path)) delete write.replaces;
    return result;
  }

  /** Notes that what is at `source` is now at `target` too. */
  copy(source: string, target: string): void {
    if (!isKnown(source) || isStream(target)) return;
    this.#copies.note(this.disk.entry(source), isKnown(target) ? this.disk.entry(target) : target);
  }

  /** Notes that `paths` stand for what a search finds. */
  standFor(paths: string[], search: Search): void {
    for (const path of paths.filter(isKnown)) this.#searches.set(this.disk.entry(path), search);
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

  #noteSurvival(gone: Delete, isSure: boolean): void {
    const keptAt = isSure ? undefined : this.#copies.outlive(gone.path, () => gone.survives = false);
    if (keptAt && isKnown(keptAt)) gone.keptAt = keptAt;
    const survives = isSure || keptAt !== undefined;
    if (survives !== gone.moved) gone.survives = survives;
    if (survives) return;
    this.budget.spend(this.#copies.count);
    this.#copies.forgetIn(gone.path);
  }

  #addDelete(gone: Delete): void {
    if (this.#isNew(`delete ${gone.recursive} ${gone.moved} ${gone.survives} ${gone.path}`)) {
      this.effects.deletes.push(gone);
    }
  }

  #isNew(key: string): boolean {
    this.budget.spendOnText(key.length);
    if (this.#seen.has(key)) return false;
    this.#seen.add(key);
    return true;
  }
}
