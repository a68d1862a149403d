/** Sees what happens to a tree's files while checks run, even if it is undone before they end. */
import { dirname } from "@std/path/posix";
import { realPath } from "../base/folders.ts";
import { inRepository, runGit } from "../base/git.ts";
import { repositoryWithTop } from "../base/repository.ts";
import { decodeRecords, encodeRecords, foldersAbove } from "../tree/names.ts";
import { sourceOf, type Tree } from "./tree.ts";

/** Paths are relative to the tree's root. */
export interface Observation {
  /** Files that were written, replaced or moved, whatever they hold now. */
  touched: Set<string>;
  /** Those of them that were seen with other content, or missing, for a while. */
  altered: Set<string>;
  /** Paths that git does not ignore, and that came and went. */
  temporary: string[];
  /** Git stashed, reset, switched or committed. */
  gitMoved: boolean;
}

/** What `git stash`, `reset`, `switch` and their like write in the git folder, under either way of storing refs. */
const GIT_TRACES = ["ORIG_HEAD", "logs/HEAD", "reftable/tables.list"];
const SAMPLE_MS = 300;
/** pytest builds its cache under this name, which nobody ignores. Every first run in a checkout would be repeated. */
const PYTEST_STAGING = /(?:^|\/)pytest-cache-files-\w+$/;

/**
 * File times are sure, but say nothing of a file that came and went. File system events do, but are lost in a burst,
 * and a sandbox may deny them. So both are used.
 */
export class TreeObserver {
  #stamps: Map<string, string>;
  #gitStamp: string;
  #folders: Set<string>;
  #watcher?: Deno.FsWatcher;
  /** Every path that an event has named. */
  #named = new Set<string>();
  /** The files that the next sample reads, each with its id in the last sample, if it was in that. */
  #suspects = new Map<string, string | undefined>();
  #altered = new Set<string>();
  #sampler: ReturnType<typeof setInterval>;
  #sampling?: Promise<void>;

  /** `files` are the tree's as the run begins. A folder that holds only `outputs` is not watched. */
  constructor(readonly tree: Tree, readonly files: Map<string, string>, outputs: Set<string>) {
    const paths = [...files.keys()];
    this.#folders = new Set([".", ...paths.filter((path) => !outputs.has(path)).flatMap(foldersAbove)]);
    this.#stamps = new Map(paths.map((path) => [path, stampOf(`${tree.root}/${path}`)]));
    this.#gitStamp = gitStampOf(tree.root);
    // Without events or a sample, the file times still tell what was touched.
    this.#watch().catch(() => {});
    this.#sampler = setInterval(() => {
      this.#sampling ??= this.#sample().catch(() => {}).finally(() => this.#sampling = undefined);
    }, SAMPLE_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.#sampler);
    await this.#sampling;
    this.#watcher?.close();
  }

  async observation(): Promise<Observation> {
    const { root } = this.tree;
    const isTouched = (path: string) => this.#named.has(path) || stampOf(`${root}/${path}`) !== this.#stamps.get(path);
    const isGone = (path: string) => !this.files.has(path) && !this.#folders.has(path) && !stampOf(`${root}/${path}`);
    return {
      touched: new Set([...this.files.keys()].filter(isTouched)),
      altered: this.#altered,
      temporary: await withoutIgnored([...this.#named].filter(isGone), this.tree),
      gitMoved: gitStampOf(root) !== this.#gitStamp,
    };
  }

  async #watch(): Promise<void> {
    const root = realPath(this.tree.root);
    // macOS watches a whole tree at no cost. Linux pays for each folder, and would walk all of node_modules.
    this.#watcher = Deno.build.os === "darwin"
      ? Deno.watchFs(root)
      : Deno.watchFs([...this.#folders].map((folder) => realPath(`${root}/${folder}`)), { recursive: false });
    try {
      for await (const { kind, paths } of this.#watcher) {
        if (kind === "access") continue;
        for (const path of paths) this.#note(path.slice(root.length + 1));
      }
    } finally {
      this.#watcher = undefined;
    }
  }

  #note(path: string): void {
    if (!path || PYTEST_STAGING.test(path) || !this.#folders.has(dirname(path))) return;
    this.#named.add(path);
    if (this.files.has(path) && !this.#altered.has(path)) this.#suspects.set(path, undefined);
  }

  /** A file that is being rewritten is incomplete for a moment, so only what two samples in a row show counts. */
  async #sample(): Promise<void> {
    if (!this.#suspects.size) return;
    const suspects = this.#suspects;
    this.#suspects = new Map();
    const source = await sourceOf(this.tree);
    const present = await source.files([...suspects.keys()]);
    for (const [path, lastId] of suspects) {
      const id = present.get(path) ?? "missing";
      if (id === this.files.get(path)) continue;
      if (id === lastId) this.#altered.add(path);
      else this.#suspects.set(path, id);
    }
  }
}

/** Differs after any write or replacement, and is empty for what cannot be looked at. Deno 1 reports no `ctime`. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtime, ctime, birthtime } = Deno.lstatSync(path);
    return [ino, size, mtime?.getTime(), ctime?.getTime(), birthtime?.getTime()].join();
  } catch {
    return "";
  }
}

function gitStampOf(root: string): string {
  const repository = repositoryWithTop(root);
  return repository ? GIT_TRACES.map((name) => stampOf(`${repository.gitDir}/${name}`)).join(" ") : "";
}

async function withoutIgnored(paths: string[], { root, env }: Tree): Promise<string[]> {
  if (!paths.length || !repositoryWithTop(root)) return paths;
  // What is gone may have been a file or a folder, and a pattern that ends in `/` matches only the latter.
  const input = encodeRecords(paths.flatMap((path) => [`./${path}`, `./${path}/`]));
  const args = ["check-ignore", "--no-index", "--stdin", "-z"];
  const ignored = new Set(decodeRecords(await runGit(args, { ...inRepository(root, env), input, answers: [1] })));
  return paths.filter((path) => !ignored.has(`./${path}`) && !ignored.has(`./${path}/`));
}
