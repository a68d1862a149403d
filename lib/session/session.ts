import type { Env } from "../base/env.ts";
import { projectRoot } from "../base/repository.ts";
import { SESSION_RECORD, type SessionRecord } from "./record.ts";
import { emptyWork, WORK, type Work } from "../model/work.ts";
import { DamagedStateError, Document, type Format } from "../state/document.ts";
import { fileKey } from "../state/keys.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import { homeStore, projectStore, StateError, type Store } from "../state/store.ts";
import { readState, type SessionState, stateEquals, writeState } from "./state.ts";

export const WORK_FILE = `work${DOCUMENT_ENDING}`;

/** The folder of a session, by the same name in both stores. */
export function sessionFolder(id: string): string {
  return `sessions/${fileKey(id)}`;
}

export function recordDocument(id: string, env: Env): Document<SessionRecord> {
  return new Document(homeStore(env), `${sessionFolder(id)}/session.json`, SESSION_RECORD);
}

/** The record says that there was a cycle or goal, but its file is gone, as after `git clean -x`. */
export class LostWorkError extends StateError {
  override name = "LostWorkError";
}

/** The command that leads out of a failure to read state. */
export function remedyFor(error: unknown): string {
  if (error instanceof LostWorkError) return "resume";
  return error instanceof DamagedStateError && error.path.endsWith(`/${WORK_FILE}`) ? "reset --state" : "doctor";
}

/** One agent session and its files in the two stores. */
export class Session {
  #work?: Work;
  #tree?: { launchFolder: string; root: string };

  /** `failure` says why the stored record could not be had; `record` is then a blank one, on which no gate may pass. */
  constructor(public record: SessionRecord, readonly env: Env, readonly failure?: string) {}

  /** A session that a hook has recorded, or `undefined`. */
  static open(id: string, env: Env): Session | undefined {
    const record = recordDocument(id, env).read();
    return record && new Session(record, env);
  }

  get id(): string {
    return this.record.id;
  }

  get home(): Store {
    return homeStore(this.env);
  }

  get project(): Store {
    return projectStore(this.record.launchFolder);
  }

  /** The top of the working tree that the session was launched in. */
  root(): string {
    const { launchFolder } = this.record;
    if (this.#tree?.launchFolder !== launchFolder) {
      this.#tree = { launchFolder, root: projectRoot(launchFolder, this.env) };
    }
    return this.#tree.root;
  }

  /** A feature's own file for this session, in the home store. */
  document<T extends object>(name: string, format: Format<T>): Document<T> {
    return new Document(this.home, `${sessionFolder(this.id)}/${name}`, format);
  }

  /** Changes the record. `change` is first tried on a copy, so that changing nothing takes no lock; keep it pure. */
  async update<R>(change: (record: SessionRecord) => R): Promise<R> {
    const before = JSON.stringify(this.record);
    const trial: SessionRecord = JSON.parse(before);
    const unchanged = change(trial);
    if (JSON.stringify(trial) === before) return unchanged;
    const [result, record] = await recordDocument(this.id, this.env)
      .update((stored) => [change(stored), stored] as const, () => JSON.parse(before));
    this.record = record;
    return result;
  }

  /** A feature's own state, or `undefined` if it is not set. */
  get<T>(state: SessionState<T>): T | undefined {
    return readState(this.record, state);
  }

  /** Whether the state has this value. */
  has<T>(state: SessionState<T>, value: NoInfer<T>): boolean {
    return stateEquals(this.record, state, value);
  }

  /** Stores the value. True for the one caller that changed it, however many hooks try at once. */
  set<T>(state: SessionState<T>, value: NoInfer<T>): Promise<boolean> {
    return this.update((record) => writeState(record, state, value));
  }

  get workDocument(): Document<Work> {
    return new Document(this.project, `${sessionFolder(this.id)}/${WORK_FILE}`, WORK);
  }

  /** The workflow state, read once. Throws a `StateError` if it is damaged or lost. */
  work(): Work {
    return this.#work ??= this.workDocument.read() ?? this.#absentWork();
  }

  /** The workflow state for callers that must go on without it. Others report the failure. */
  readableWork(): Work | undefined {
    try {
      return this.work();
    } catch (error) {
      if (error instanceof StateError) return undefined;
      throw error;
    }
  }

  async updateWork<R>(change: (work: Work) => R): Promise<R> {
    const [result, work] = await this.workDocument
      .update((stored) => [change(stored), stored] as const, () => this.#absentWork());
    this.#work = work;
    return result;
  }

  #absentWork(): Work {
    if (!this.record.hasWork) return emptyWork();
    throw new LostWorkError(`${this.workDocument.path} is gone, but this session had an open cycle or goal.`);
  }
}
