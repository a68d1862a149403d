/** A repository's refs, as the git calls of one command change them step by step. */
import type { Env } from "../../../base/env.ts";
import { askGit } from "../../../base/git.ts";
import type { Argument } from "../../../shell/options.ts";
import { GIT_LIMITS } from "./ask.ts";

export const HEADS = "refs/heads/";
export const REMOTES = "refs/remotes/";
const MAIN_BRANCH = /^refs\/(?:heads|remotes\/[^/]+)\/(?:main|master|trunk|develop|dev|next)$/;

/** A ref that a command deletes, or moves away from the commit that it names now. */
export interface RefChange {
  ref: string;
  oldTip: string;
  command: string;
}

export class Refs {
  readonly changes: RefChange[] = [];
  /** Commits whose work the command merges or copies into a branch. */
  readonly absorbed: string[] = [];
  /** The ref that is checked out. `undefined` if that is none, or is not known. */
  current?: string;
  /** By full name. `undefined` stands for a commit that is not known, such as one that the command has yet to make. */
  readonly #tips = new Map<string, string | undefined>();
  readonly #pushesTo = new Map<string, string>();
  readonly #beforeCommit = new Map<string, string>();
  #startRef?: string;
  readonly #moved = new Set<string>();

  private constructor(readonly folder: string, readonly env: Env) {}

  static async read(folder: string, env: Env): Promise<Refs> {
    const refs = new Refs(folder, env);
    const format = "--format=%(HEAD)%09%(refname)%09%(objectname)%09%(symref)%09%(push)%09%(upstream)";
    for (const line of await refs.ask("for-each-ref", format, HEADS, REMOTES, "refs/tags/")) {
      const [mark, name = "", tip, symref, push, upstream] = line.split("\t");
      if (mark === "*") refs.current = refs.#startRef = name;
      if (!symref) refs.#tips.set(name, tip);
      if (push || upstream) refs.#pushesTo.set(name, (push || upstream)!);
    }
    return refs;
  }

  async ask(...question: Parameters<typeof askGit>[1]): Promise<string[]> {
    return (await askGit(this.folder, question, this.env, GIT_LIMITS)).split("\n").filter(Boolean);
  }

  /** The commits that the `tips` have and none of the `others` has, newest first, each as `format` shows it. */
  async onlyIn(tips: string[], others: string[], format: string): Promise<string[]> {
    const input = new TextEncoder().encode([...tips, ...others.map((other) => `^${other}`), ""].join("\n"));
    const question = ["rev-list", "--stdin", "--no-merges", "--max-count=200", `--format=${format}`] as const;
    const answer = await askGit(this.folder, question, this.env, { ...GIT_LIMITS, input });
    return answer.split("\n").filter((line) => line && !line.startsWith("commit "));
  }

  namesBelow(prefix: string): string[] {
    return [...this.#tips.keys()].filter((name) => name.startsWith(prefix));
  }

  tipsBelow(prefix: string): string[] {
    return this.namesBelow(prefix).flatMap((name) => this.#tips.get(name) ?? []);
  }

  tipOf(ref: string): string | undefined {
    return this.#tips.get(ref);
  }

  /** Where finished work ends up: the current branch, and the usual main branches here and on the remotes. */
  mainTips(): string[] {
    const names = this.namesBelow("refs/").filter((name) => name === this.current || MAIN_BRANCH.test(name));
    return [...new Set(names.flatMap((name) => this.#tips.get(name) ?? []))];
  }

  /** The tip that a branch had before the command committed to it. */
  beforeCommitOn(ref: string): string | undefined {
    return this.#beforeCommit.get(ref);
  }

  /** Adds a commit to the current branch. */
  commit(): void {
    if (!this.current) return;
    const base = this.#tips.get(this.current) ?? this.#beforeCommit.get(this.current);
    this.set(this.current, undefined);
    if (base) this.#beforeCommit.set(this.current, base);
  }

  /** The remote-tracking ref that a bare `git push` of this branch changes. */
  pushTargetOf(ref: string): string | undefined {
    return this.#pushesTo.get(ref);
  }

  fullName(name: string): string | undefined {
    if (name === "HEAD" || name === "@") return this.current;
    return ["", "refs/", "refs/tags/", HEADS, REMOTES].map((prefix) => prefix + name).find((ref) =>
      this.#tips.has(ref)
    );
  }

  /** The commit that a revision names at this point of the command, if that can be known. */
  async resolve(revision: Argument): Promise<string | undefined> {
    if (revision === undefined || revision.startsWith("-")) return undefined;
    const [, name = "", steps = ""] = /^([^~^]*)(.*)$/s.exec(revision) ?? [];
    const ref = this.fullName(name);
    const hasLeftStart = this.current !== this.#startRef || this.#moved.has(this.current ?? "");
    if (!ref && hasLeftStart && /^(?:HEAD|ORIG_HEAD|@)/.test(name)) return undefined;
    const start = ref ? this.#tips.get(ref) : name;
    if (!start || (ref && !steps)) return start;
    const [commit] = await this.ask("rev-parse", "--verify", "--quiet", `${start}${steps}^{commit}`);
    return commit;
  }

  /** Sets a ref in a way that drops nothing, or of which nothing is known. */
  set(ref: string, tip: string | undefined): void {
    const oldTip = this.#tips.get(ref);
    if (oldTip && !tip) this.absorbed.push(oldTip);
    this.#tips.set(ref, tip);
    this.#moved.add(ref);
    this.#beforeCommit.delete(ref);
  }

  force(ref: string, tip: string | undefined, command: string): void {
    const oldTip = this.#tips.get(ref);
    if (oldTip && tip && oldTip !== tip) this.changes.push({ ref, oldTip, command });
    this.set(ref, tip);
  }

  delete(ref: string, command: string): void {
    const oldTip = this.#tips.get(ref);
    if (oldTip) this.changes.push({ ref, oldTip, command });
    this.#tips.delete(ref);
  }
}

export function shortName(ref: string): string {
  return ref.replace(/^refs\/(?:heads|remotes|tags)\//, "");
}
