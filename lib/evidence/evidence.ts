/** What one command or hook knows about a working tree. Each fact is gathered once, and again only after a run. */
import { type CheckState, type CheckStatus, sentenceNaming } from "../model/done.ts";
import { type Check, commandLine, type Pins } from "../model/pins.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../settings/load.ts";
import type { Source } from "../tree/source.ts";
import { isAcceptedRun } from "./accepted.ts";
import { dependsOn } from "./coverage.ts";
import { type Receipt, receiptPath, resultOfRun } from "./receipts.ts";
import { keepAddedChecks, resolveChecks, type ResolvedChecks } from "./resolve.ts";
import type { NamedCommand } from "./run_command.ts";
import { sparedByWork } from "./spared.ts";
import { isStoredCommand } from "./stored_command.ts";
import { presentHash, scopeHash, sourceOf, type Tree, treeDocument, treeOf } from "./tree.ts";

/** The process that asks for evidence. */
export interface EvidenceReader {
  session: Session;
  /** It decides where hashes are cached. */
  caller: "hook" | "cli";
  /** Those of the session's root, if they are loaded already. */
  settings?: Settings;
}

/** Runs commands and stores their receipt. Only the CLI has one. `rerun` are the words after `belay` that do it again. */
export type CommandRunner = (tree: Tree, commands: NamedCommand[], rerun: string) => Promise<Receipt>;

/** A CLI command that works on a session's cycle or goal. */
export interface WorkCommand extends EvidenceReader {
  cwd: string;
  /** A suggested command, as this shell must type it. */
  hint(words: string): string;
  runner: CommandRunner;
  /** Says what a slow step is doing. */
  progress(text: string): void;
}

/** A `Session` lives for one command or hook, so its features share the evidence for just that long. */
const gathered = new WeakMap<Session, Map<string, TreeEvidence>>();

export function evidenceFor({ session, caller, settings }: EvidenceReader, root: string): TreeEvidence {
  const byRoot = gathered.get(session) ?? new Map<string, TreeEvidence>();
  const evidence = byRoot.get(root) ?? new TreeEvidence(treeOf(session, root, caller), session, settings);
  byRoot.set(root, evidence);
  gathered.set(session, byRoot);
  return evidence;
}

export class TreeEvidence {
  #session?: Session;
  #settings?: Settings;
  #pins?: Pins;
  #known: { checks?: Promise<ResolvedChecks>; source?: Promise<Source>; status?: Promise<CheckStatus> } = {};

  /** Without a session, no check is pinned but those in `pins`. */
  constructor(readonly tree: Tree, session?: Session, settings?: Settings, pins?: Pins) {
    this.#session = session;
    this.#settings = settings;
    this.#pins = pins;
  }

  /** The checks that the work is held to. */
  checks(): Promise<ResolvedChecks> {
    this.#known.checks ??= resolveChecks(this.tree.root, this.tree.env, this.#session, this.#settings, this.#pins);
    return this.#known.checks;
  }

  source(): Promise<Source> {
    this.#known.source ??= sourceOf(this.tree);
    return this.#known.source;
  }

  /** The identity of the files that a check depends on: the whole source, unless it has `paths`. */
  async sourceFor(check: Check): Promise<string> {
    const [source, resolved] = await Promise.all([this.source(), this.checks()]);
    const dependence = dependenceOf(check, resolved);
    if (!dependence) return await presentHash(this.tree, source);
    return await scopeHash(source, treeDocument(this.tree).readOrEmpty().outputs, dependence);
  }

  /** What the receipts say about the source. It runs no check. `lib/model/done.ts` judges the result. */
  status(): Promise<CheckStatus> {
    this.#known.status ??= this.#readStatus();
    return this.#known.status;
  }

  /** Runs all the checks, the named ones, or those that lack a pass. Gives no receipt if none was run. */
  async runChecks(runner: CommandRunner, which: "all" | "lacking" | string[]): Promise<Receipt | undefined> {
    const resolved = await this.checks();
    // A check whose script was swapped would leave a pass that means nothing.
    if (resolved.obstacles.length) return undefined;
    if (this.#session) await keepAddedChecks(this.#session, resolved);
    const lacking = which === "lacking" ? (await this.status()).checks.filter(lacksPass) : resolved.checks;
    const names = Array.isArray(which) ? which : lacking.map(({ name }) => name);
    const checks = resolved.checks.filter(({ name }) => names.includes(name));
    return checks.length ? await this.run(runner, checks, "check") : undefined;
  }

  async run(runner: CommandRunner, commands: NamedCommand[], rerun: string): Promise<Receipt> {
    const resolved = await this.checks();
    const scoped = commands.map((command) => {
      const check = resolved.checks.find((check) => check === command);
      return { ...command, dependsOn: check && dependenceOf(check, resolved) };
    });
    const receipt = await runner(this.tree, scoped, rerun);
    // The source and the scripts of the checks may have changed meanwhile.
    this.#known = {};
    return receipt;
  }

  async #readStatus(): Promise<CheckStatus> {
    const [files, resolved] = await Promise.all([this.source(), this.checks()]);
    const source = await presentHash(this.tree, files);
    const states = await Promise.all(resolved.checks.map((check) => this.#stateOf(check, source, resolved)));
    const unrun = resolved.checks.filter((_, index) => states[index]?.state === "unrun");
    const spared = await sparedByWork(unrun, { tree: this.tree, source: files, resolved, session: this.#session });
    const checks = states.filter(({ name }) => !spared.includes(name));
    const notes = [...resolved.notes, ...sentenceNaming("Not run, as the change is outside their paths", spared)];
    return { source, checks, obstacles: resolved.obstacles, notes };
  }

  async #stateOf(check: Check, source: string, { acceptedFailures }: ResolvedChecks): Promise<CheckState> {
    const { name } = check;
    const command = commandLine(check);
    const { store } = this.tree;
    const run = treeDocument(this.tree).readOrEmpty().runs.find((run) => isStoredCommand(run.command, command));
    const result = run && (run.source === source || check.paths) && resultOfRun(store, run);
    const stands = result && (run.source === source || result.scope === await this.sourceFor(check));
    if (!stands) return { name, command, state: "unrun" };
    const failure = isAcceptedRun(acceptedFailures, command, result) ? "accepted" : "failed";
    const state = run.exitCode === 0 ? "passed" : failure;
    return { name, command, state, exitCode: run.exitCode, receipt: receiptPath(store, run.receipt) };
  }
}

function dependenceOf(check: Check, { checks, settings }: ResolvedChecks): NamedCommand["dependsOn"] {
  return check.paths && ((path) => dependsOn(check, path, checks, settings));
}

function lacksPass({ state }: CheckState): boolean {
  return state === "unrun" || state === "failed";
}
