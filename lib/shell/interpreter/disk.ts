import { basename, dirname, resolve } from "@std/path/posix";
import { isInside } from "../../base/folders.ts";
import { destinationOf, entryOf } from "../links.ts";
import { childOf } from "../spelled_paths.ts";
import type { Budget } from "./budget.ts";
import { isKnown, UNKNOWN } from "./unknown.ts";

const STEPS_PER_LOOKUP = 10;

export interface FolderEntry {
  name: string;
  mayBeFolder: boolean;
}

/** The file system as a command will find it: what is there now, and what its own earlier parts make. Paths are absolute. */
export class Disk {
  readonly #links = new Map<string, string>();
  readonly #folders = new Set<string>();
  readonly #listedFiles = new Set<string>();
  readonly #contents = new Map<string, string>();
  readonly #destinations = new Map<string, string>();
  readonly #stats = new Map<string, Deno.FileInfo | undefined>();
  readonly #pipes = new Map<string, string>();

  constructor(readonly start: string, readonly home: string | undefined, private readonly budget: Budget) {}

  destination(path: string): string {
    let destination = this.#destinations.get(path);
    if (destination === undefined) {
      this.budget.spend(STEPS_PER_LOOKUP + path.length / 8);
      destination = destinationOf(path, this.#links);
      this.#destinations.set(path, destination);
    }
    return destination;
  }

  entry(path: string): string {
    return entryOf(path, (folder) => this.destination(folder));
  }

  /** The folders that matter most, taken to exist without a look: the start, the home, and `.git` in the start. */
  landmarks(): string[] {
    const folders = [this.start, ...this.home ? [this.home] : []].map((folder) => this.destination(folder));
    const gitFolders = [];
    for (let folder = folders[0]!; folder !== "/"; folder = dirname(folder)) {
      if (!folders.includes(folder)) folders.push(folder);
      if (this.#stat(`${folder}/.git`)) gitFolders.push(`${folder}/.git`);
    }
    return [...folders, ...gitFolders.length ? gitFolders : [childOf(folders[0]!, ".git")]];
  }

  exists(path: string): boolean {
    return isKnown(path) && (this.#contents.has(this.destination(path)) || this.isFolder(path) || !!this.#stat(path));
  }

  isFolder(path: string): boolean {
    if (!isKnown(path)) return false;
    const real = this.destination(path);
    if (this.#folders.has(real) || isInside(real, this.start) || real === this.home) return true;
    return this.#stat(real)?.isDirectory ?? false;
  }

  /** Whether a folder is there before the command runs. */
  isFolderNow(path: string): boolean {
    return isKnown(path) && (this.#stat(path)?.isDirectory ?? false);
  }

  /** A folder's entries: those on the way to a landmark first, then the rest by name. */
  list(folder: string): FolderEntry[] {
    const real = this.destination(folder);
    const prefix = childOf(real, "");
    const landmarksBelow = this.landmarks().filter((path) => path.startsWith(prefix));
    const first = new Set(landmarksBelow.map((path) => path.slice(prefix.length).split("/")[0]!));
    const entries = [...this.#read(real), ...this.#madeIn(real)];
    const rest = entries.filter(({ name }) => !first.has(name)).sort((a, b) => a.name < b.name ? -1 : 1);
    for (const { name, mayBeFolder } of rest) if (!mayBeFolder) this.#listedFiles.add(prefix + name);
    return [...[...first].map((name) => ({ name, mayBeFolder: true })), ...rest];
  }

  /** Whether a listing has shown a plain file at this resolved path. */
  isListedFile(path: string): boolean {
    return this.#listedFiles.has(path) && !this.#folders.has(path);
  }

  /** What the command itself has put into a file. Other files are never opened. */
  content(path: string): string {
    if (this.#contents.size === 0 || !isKnown(path)) return UNKNOWN;
    return this.#contents.get(this.destination(path)) ?? UNKNOWN;
  }

  planContent(destination: string, text: string): void {
    this.#contents.set(destination, text);
  }

  /** A name for the output of a process substitution. */
  planPipe(text: string): string {
    const path = `/dev/fd/${1000 + this.#pipes.size}`;
    this.#pipes.set(path, text);
    this.planContent(this.destination(path), text);
    return path;
  }

  /** The output of the process substitutions that these words name, as `<(…)` or `--file=<(…)` does. */
  pipesAmong(words: string[]): string[] {
    if (this.#pipes.size === 0) return [];
    return words.flatMap((word) => this.#pipes.get(word.slice(word.lastIndexOf("/dev/fd/"))) ?? []);
  }

  planFolder(path: string): void {
    this.budget.spend(path.length);
    for (let folder = resolve("/", path); folder !== "/"; folder = dirname(folder)) this.#folders.add(folder);
  }

  planLink(entry: string, target: string): void {
    this.#links.set(entry, target);
    this.#destinations.clear();
  }

  #stat(path: string): Deno.FileInfo | undefined {
    this.budget.spend(STEPS_PER_LOOKUP);
    if (!this.#stats.has(path)) this.#stats.set(path, statIfVisible(path));
    return this.#stats.get(path);
  }

  /** What the command has written that is not there yet. The target of a move or a copy may be a folder. */
  #madeIn(folder: string): FolderEntry[] {
    this.budget.spend(this.#contents.size);
    const made = [...this.#contents.keys()].filter((path) => dirname(path) === folder && !this.#stat(path));
    return made.map((path) => ({ name: basename(path), mayBeFolder: true }));
  }

  #read(folder: string): FolderEntry[] {
    if (!this.#stat(folder)?.isDirectory) return [];
    let entries: Deno.DirEntry[];
    try {
      entries = [...Deno.readDirSync(folder)];
    } catch {
      return [];
    }
    this.budget.spend(entries.length / 4);
    return entries.map(({ name, isFile }) => ({ name, mayBeFolder: !isFile }));
  }
}

function statIfVisible(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    // Whatever hides a path from us, such as permissions or a name that is too long, hides it from the command too.
    return undefined;
  }
}
