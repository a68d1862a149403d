import { join } from "@std/path/posix";
import { BelayError, messageOf } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { isInside } from "../../base/folders.ts";
import { withinBudget } from "./budget.ts";

const MIB = 1024 * 1024;
const FILE_LIMIT = MIB;
const TOTAL_LIMIT = 32 * MIB;
const DEPTH_LIMIT = 10;
const FOLDER_LIMIT = 20_000;

/** Something that the audit saw and did not look into. */
export interface Skipped {
  /** A file, or a command that names none. */
  subject: string;
  reason: string;
}

/**
 * The audited folder, which may be hostile: nothing outside it is read, and only regular files of a bounded size.
 * Paths are relative to it.
 */
export class Folder {
  readonly root: string;
  readonly #skipped = new Map<string, string>();
  #bytesLeft = TOTAL_LIMIT;

  /** `home` is the real path of the user's home, which `~` in a command stands for. */
  constructor(path: string, readonly home?: string) {
    if (!statOf(path)?.isDirectory) throw new BelayError(`Cannot audit ${path}: it is not a folder.`);
    this.root = Deno.realPathSync(path);
  }

  get skipped(): Skipped[] {
    return [...this.#skipped].map(([subject, reason]) => ({ subject, reason }));
  }

  skip(subject: string, reason: string): undefined {
    if (!this.#skipped.has(subject)) this.#skipped.set(subject, reason);
  }

  /** Does work on a file that may be built to make that endless. */
  bounded<T>(file: string, work: () => T): T | undefined {
    return withinBudget<T | undefined>(work, () => this.skip(file, "too complex"));
  }

  /** The path within the folder that an absolute one leads to, if it does. */
  locate(absolute: string): string | undefined {
    return isInside(this.root, absolute) ? absolute.slice(this.root.length).replace(/^\//, "") : undefined;
  }

  /** Joins paths of which the first may lead out and the next back in, as when `.claude` itself is audited. */
  normalise(...paths: string[]): string {
    const path = within(...paths);
    return this.locate(`/${within(this.root, path)}`) ?? path;
  }

  /** What is at `path`. `outside` is anything that a link or `..` puts out of reach. */
  kindOf(path: string): "file" | "folder" | "outside" | "special" | undefined {
    if (path.split("/")[0] === "..") return "outside";
    try {
      const real = Deno.realPathSync(`${this.root}/${path}`);
      if (!isInside(this.root, real)) return "outside";
      const info = Deno.statSync(real);
      if (info.isFile) return "file";
      return info.isDirectory ? "folder" : "special";
    } catch (error) {
      // A loop of links or an impossible name holds nothing, just as an absent one does.
      return error instanceof Deno.errors.PermissionDenied ? "special" : undefined;
    }
  }

  /** Whether a regular file has no execute bit at all. */
  lacksExecuteBit(path: string): boolean {
    if (this.kindOf(path) !== "file") return false;
    const mode = statOf(`${this.root}/${path}`)?.mode;
    return typeof mode === "number" && (mode & 0o111) === 0;
  }

  /** A file's text, with any byte-order mark. One that is there and is not read is noted as skipped. */
  read(path: string): string | undefined {
    const kind = this.kindOf(path);
    if (kind === undefined) return undefined;
    if (kind === "outside") return this.skip(path, "outside the audited folder");
    if (kind !== "file") return this.skip(path, "not a readable regular file");
    try {
      const { size } = Deno.statSync(`${this.root}/${path}`);
      if (size > FILE_LIMIT) return this.skip(path, `larger than ${FILE_LIMIT / MIB} MiB`);
      if (size > this.#bytesLeft) return this.skip(path, `past the limit of ${TOTAL_LIMIT / MIB} MiB in all`);
      this.#bytesLeft -= size;
      return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(`${this.root}/${path}`));
    } catch (error) {
      return this.skip(path, `unreadable (${messageOf(error)})`);
    }
  }

  /** The names in a folder, sorted. */
  list(path: string): string[] {
    return this.#entries(path).map(({ name }) => name);
  }

  /** `start` and the folders below it that `enters` lets through, nearest first. Links are not followed. */
  walk(start: string, enters: (path: string) => boolean = () => true): string[] {
    const found = [start];
    for (const path of found) {
      for (const entry of this.#entries(path)) {
        const child = within(path, entry.name);
        if (!entry.isDirectory || !enters(child)) continue;
        if (found.length >= FOLDER_LIMIT) this.skip(start || ".", `searched in ${FOLDER_LIMIT} folders only`);
        else if (child.split("/").length > DEPTH_LIMIT) {
          this.skip(start || ".", `searched ${DEPTH_LIMIT} levels deep only`);
        } else found.push(child);
      }
    }
    return found;
  }

  #entries(path: string): Deno.DirEntry[] {
    if (this.kindOf(path) !== "folder") return [];
    try {
      return [...Deno.readDirSync(`${this.root}/${path}`)].sort((a, b) => a.name < b.name ? -1 : 1);
    } catch (error) {
      this.skip(path || ".", `unreadable (${messageOf(error)})`);
      return [];
    }
  }
}

/** Joins paths within the folder, whose own path is empty. */
export function within(...paths: string[]): string {
  const path = join(".", ...paths).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** All that the audit asks about a path outside the folder. One that it may not see counts as there. */
export function existsOnMachine(path: string): boolean {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch (error) {
    return error instanceof Deno.errors.PermissionDenied;
  }
}
