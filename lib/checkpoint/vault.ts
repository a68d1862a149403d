import { randomId } from "../base/digest.ts";
import type { Env } from "../base/env.ts";
import { BelayError, messageOf } from "../base/errors.ts";
import { entriesOf, removeIfPresent } from "../base/files.ts";
import { quoted } from "../base/text.ts";
import { Shadow } from "../tree/shadow.ts";
import { inWorkspace, sweep } from "../tree/workspace.ts";
import { withLock } from "../lock.ts";
import { Document, type Format } from "../state/document.ts";
import { folderKey } from "../state/keys.ts";
import { homeStore, StateError } from "../state/store.ts";
import { CATALOGUE, type Catalogue, type Checkpoint, type Turn } from "./catalogue.ts";

export interface Limits {
  maxAgeMs: number;
  maxStoreBytes: number;
  maxFileBytes: number;
  /** A mistake in the settings, which makes these limits a guess. Nothing is pruned while there is one. */
  problem?: string;
}

export interface AsideOptions {
  /** After this long the work ends with a `TimeoutError`. */
  timeMs?: number;
  /** Lets git read the vault's objects. It then stores none of them again. */
  borrows?: boolean;
}

const VAULTS = "checkpoints";
export const ASIDE_PREFIX = "aside-";
/** The longest that one git command may take while it holds up nobody. */
export const ASIDE_TIMEOUT_MS = 3_600_000;

/** Long enough for another process's first snapshot of a large tree. */
const LOCK_WAIT_MS = 120_000;
const GIT_TIMEOUT_MS = 60_000;

/** The folder of a working tree's checkpoints in the home store, which need not exist. */
export function vaultFolder(root: string, env: Env): string {
  return homeStore(env).path(`${VAULTS}/${folderKey(root)}`);
}

export function catalogueDocument(root: string, env: Env): Document<Catalogue> {
  return new Document(homeStore(env), `${VAULTS}/${folderKey(root)}/catalogue.json`, CATALOGUE);
}

/** The working trees that have checkpoints, whether or not they still exist. */
export function checkpointedRoots(env: Env): string[] {
  const store = homeStore(env);
  return entriesOf(store.path(VAULTS)).flatMap(({ name }) => {
    try {
      return new Document(store, `${VAULTS}/${name}/catalogue.json`, CATALOGUE).read()?.root ?? [];
    } catch (error) {
      // One damaged catalogue must not hide the others.
      if (error instanceof StateError) return [];
      throw error;
    }
  });
}

/** The checkpoints of one working tree: a catalogue, git's objects, and the index of the latest snapshot. */
export class Vault {
  readonly folder: string;
  readonly objects: string;
  readonly index: string;
  readonly catalogue: Document<Catalogue>;

  constructor(readonly root: string, readonly env: Env, readonly limits: Limits) {
    this.folder = vaultFolder(root, env);
    this.objects = `${this.folder}/objects`;
    this.index = `${this.folder}/index`;
    this.catalogue = catalogueDocument(root, env);
  }

  document<T extends object>(name: string, format: Format<T>): Document<T> {
    return new Document(homeStore(this.env), `${VAULTS}/${folderKey(this.root)}/${name}`, format);
  }

  /** Newest first. */
  list(): Checkpoint[] {
    return this.catalogue.readOrEmpty().checkpoints.reverse();
  }

  /** Newest first. */
  turns(): Turn[] {
    return this.catalogue.readOrEmpty().turns.reverse();
  }

  /** The checkpoint that an id, or the start of one, names. */
  find(name: string): Checkpoint | undefined {
    const matches = this.list().filter(({ id }) => name !== "" && id.startsWith(name.toLowerCase()));
    if (matches.length > 1) throw new BelayError(`More than one checkpoint's id starts with ${quoted(name)}.`);
    return matches[0];
  }

  /** Runs `work` as the only writer. After `timeMs` it ends with a `TimeoutError`, or before with a `LockBusyError`. */
  async write<T>(work: (shadow: Shadow) => Promise<T>, timeMs?: number): Promise<T> {
    const signal = timeMs === undefined ? undefined : AbortSignal.timeout(timeMs);
    const options = { env: this.env, objects: this.objects, signal, timeoutMs: GIT_TIMEOUT_MS };
    const locked = () => {
      [this.objects, `${this.objects}/pack`].forEach(sweep);
      return inWorkspace(this.folder, (gitDir) => work(new Shadow(this.root, gitDir, options)));
    };
    try {
      Deno.mkdirSync(`${this.objects}/pack`, { recursive: true, mode: 0o700 });
      return await withLock(`${this.folder}/lock`, locked, timeMs === undefined ? LOCK_WAIT_MS : timeMs / 2);
    } catch (cause) {
      if (cause instanceof BelayError || cause === signal?.reason) throw cause;
      throw new StateError(`Cannot write ${this.folder}: ${messageOf(cause)}`, { cause });
    }
  }

  /** Runs `work` with an index and objects of its own, and so beside the writer. */
  async aside<T>({ timeMs, borrows }: AsideOptions, work: (shadow: Shadow) => Promise<T>): Promise<T> {
    const gitDir = `${this.folder}/${ASIDE_PREFIX}${randomId()}`;
    const objects = `${gitDir}/objects`;
    for (const folder of [this.objects, objects]) Deno.mkdirSync(`${folder}/pack`, { recursive: true, mode: 0o700 });
    const signal = timeMs === undefined ? undefined : AbortSignal.timeout(timeMs);
    const borrowedObjects = borrows ? this.objects : undefined;
    const options = { env: this.env, objects, borrowedObjects, signal, timeoutMs: ASIDE_TIMEOUT_MS };
    try {
      return await work(new Shadow(this.root, gitDir, options));
    } finally {
      removeIfPresent(gitDir);
    }
  }

  /** Runs `work` without writing to the home store, as a sandbox demands. New objects go to a temporary folder. */
  async read<T>(work: (shadow: Shadow) => Promise<T>): Promise<T> {
    const gitDir = Deno.makeTempDirSync({ prefix: "belay-" });
    const options = { env: this.env, objects: `${gitDir}/objects`, borrowedObjects: this.objects };
    try {
      return await work(new Shadow(this.root, gitDir, { ...options, timeoutMs: GIT_TIMEOUT_MS }));
    } finally {
      removeIfPresent(gitDir);
    }
  }
}
