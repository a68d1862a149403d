/** Looks through what a call destroys for something that nothing can bring back. */
import { basename, dirname } from "@std/path/posix";
import { infoOf, isThere, namesIn, repositoryAt } from "../../../base/disk.ts";
import { BelayError } from "../../../base/errors.ts";
import { isInside } from "../../../base/folders.ts";
import { uncommittedChanges } from "../../../base/git.ts";
import type { Repository } from "../../../base/repository.ts";
import { PROJECT_STORE } from "../../../state/store.ts";
import { submodulesOf } from "../../../tree/submodules.ts";
import { Authorship } from "../authorship.ts";
import type { GuardContext } from "../context.ts";
import { GIT_LIMITS } from "../git/ask.ts";
import { hasUnpushedWork } from "../git/unpushed.ts";
import { checkpointedTree, ignoredWithoutGit } from "./coverage.ts";
import { hasSourceBeside, isBuildOutput, isCompiledProgram, isMarkedAsRebuilt } from "../../../checkpoint/rebuilt.ts";
import { isRebuilt, isTooLarge, type LossTarget, relativeTo } from "./targets.ts";
import { hasTwin } from "./twins.ts";

/** Why nothing holds a copy. */
export type Exposure = "unsaved" | "ignored" | "too-large" | "uncommitted" | "history" | "parked";

export interface LostFile {
  path: string;
  verb: LossTarget["verb"];
  exposure: Exposure;
}

/** A part of a target, with what is known of all the files in it. */
interface Area extends LossTarget {
  /** `saved` stands for files that a checkpoint holds, unless they are too large. */
  exposure: Exposure | "saved";
  /** The top of the working tree that it is in. */
  tree?: string;
}

const MOST_ENTRIES = 50_000;
const MOST_PATHSPECS = 200;
/** The parts of a git folder that hold its history. */
const HISTORY = /^(?:objects|refs|reftable|logs|modules|packed-refs)(?:\/|$)/;
const LEFTOVERS = /\.lock$|\/tmp_|^(?:logs\/)?refs\/(?:remotes|original)(?:\/|$)|^objects\/info/;

export class LossSearch {
  readonly #authorship: Authorship;
  #entries = 0;

  constructor(private readonly context: GuardContext) {
    this.#authorship = new Authorship(context.session);
  }

  /** Git is asked once for all the targets in one repository. */
  async *lostWith(targets: LossTarget[]): AsyncGenerator<LostFile> {
    const byTree = new Map<string, { repository: Repository; targets: LossTarget[] }>();
    for (const target of targets) {
      const repository = repositoryAt(target.path);
      if (!repository) yield* this.#outsideGit(target);
      else if (isInside(`${repository.root}/.git`, target.path)) yield* this.#inGitFolder(target, repository);
      else {
        const group = byTree.get(repository.root) ?? { repository, targets: [] };
        group.targets.push(target);
        byTree.set(repository.root, group);
      }
    }
    for (const group of byTree.values()) yield* this.#inRepository(group.repository, group.targets);
  }

  async *#outsideGit(target: LossTarget): AsyncGenerator<LostFile> {
    const tree = checkpointedTree(target.path, this.context);
    if (!tree) return yield* this.#walk({ ...target, exposure: "unsaved" });
    for (const path of await ignoredWithoutGit(tree, this.context)) {
      for (const part of overlap(target, path)) yield* this.#walk({ ...part, exposure: "ignored", tree });
    }
    yield* this.#walk({ ...target, exposure: "saved", tree });
  }

  async *#inGitFolder(target: LossTarget, { root, gitDir, commonDir }: Repository): AsyncGenerator<LostFile> {
    // The history of a submodule or a linked worktree lies elsewhere, and stays.
    if (target.path === `${root}/.git`) return yield* infoOf(target.path)?.isFile ? [] : this.#history(target, gitDir);
    const relative = target.path.slice(`${root}/.git/`.length);
    const holdsHistory = HISTORY.test(relative) && !LEFTOVERS.test(relative) && infoOf(target.path)?.size !== 0;
    if (holdsHistory && !target.picks) yield* this.#history(target, commonDir);
  }

  async *#history({ path, verb, picks }: LossTarget, gitDir: string): AsyncGenerator<LostFile> {
    if (picks && !picks(`${gitDir}/HEAD`)) return;
    const lastCommit = infoOf(`${gitDir}/logs/HEAD`) ?? infoOf(`${gitDir}/HEAD`);
    const isOwn = [infoOf(gitDir)?.birthtime, lastCommit?.mtime].every((time) => this.#authorship.wasActive(time));
    if (isOwn) return;
    if (await hasUnpushedWork(gitDir, this.context.env)) yield { path, verb, exposure: "history" };
  }

  async *#inRepository(repository: Repository, targets: LossTarget[]): AsyncGenerator<LostFile> {
    const { root } = repository;
    const whole = targets.find(({ path }) => path === root);
    if (whole) yield* this.#inGitFolder({ ...whole, path: `${root}/.git` }, repository);
    // The project may ignore a repository that lies inside it, so no checkpoint is counted on for that.
    const isSaved = checkpointedTree(root, this.context) === root;
    const asked = targets.filter(({ path }) => !isSaved || !isBuildOutput(relativeTo(root, path)));
    if (asked.length === 0) return;
    const named = whole || asked.length > MOST_PATHSPECS ? [] : asked;
    // Git fails on a pathspec that reaches into an ignored folder, so it is asked about the top folders.
    const pathspecs = [...new Set(named.map(({ path }) => `:(literal)${relativeTo(root, path).split("/")[0]}`))];
    const changes = await uncommittedChanges(root, this.context.env, { ...GIT_LIMITS, pathspecs, ignored: true });
    const ofUncommitted = isSaved ? "saved" : "uncommitted";
    for (const { status, path } of changes) {
      const exposure = status === "!!" ? "ignored" : ofUncommitted;
      const parts = asked.flatMap((target) => overlap(target, `${root}/${path}`.replace(/\/$/, "")));
      for (const part of parts) yield* this.#walk({ ...part, exposure, tree: root });
    }
    for (const folder of submodulesOf(root, false)) {
      const parts = asked.flatMap((target) => overlap(target, folder));
      const submodule = parts.length > 0 && repositoryAt(folder);
      if (submodule && submodule.root === folder) yield* this.#inRepository(submodule, parts);
    }
  }

  async *#walk(area: Area): AsyncGenerator<LostFile> {
    const { path, verb, exposure, tree } = area;
    if (++this.#entries > MOST_ENTRIES) throw new BelayError(`It reaches more than ${MOST_ENTRIES} files.`);
    const info = infoOf(path);
    if (!info || basename(path) === PROJECT_STORE || isRebuilt(path, this.context)) return;
    const mayBeBuilt = tree !== undefined && exposure !== "uncommitted";
    if (mayBeBuilt && isBuildOutput(relativeTo(tree, path))) return;
    if (!info.isDirectory) {
      const isLost = info.isFile && info.size > 0 && this.#isLost(area, info);
      if (isLost) yield { path, verb, exposure: exposure === "saved" ? "too-large" : exposure };
      return;
    }
    const names = namesIn(path);
    // What only root can list, `sudo` can still delete.
    if (!names) return yield* area.picks ? [] : [{ path, verb, exposure: "unsaved" as const }];
    if (isMarkedAsRebuilt(names)) return;
    const repository = names.includes(".git") ? repositoryAt(path) : undefined;
    if (repository?.root === path) return yield* this.#inRepository(repository, [area]);
    if (names.includes("HEAD") && isThere(`${path}/objects`)) return yield* this.#history(area, path);
    for (const name of names) yield* this.#walk({ ...area, path: `${path}/${name}` });
  }

  #isLost({ path, verb, exposure, tree, picks }: Area, info: Deno.FileInfo): boolean {
    if (exposure === "saved" && !isTooLarge(path, this.context)) return false;
    if (picks && !picks(path)) return false;
    if (this.#authorship.made(path)) return false;
    if (exposure === "unsaved") return !(verb === "overwrites" && isCompiledProgram(path));
    // An edit in another repository gets a checkpoint there, as each later call that destroys something does.
    if (exposure === "uncommitted") return !(this.context.settings.features.checkpoints && this.#isEdited(path, info));
    return !isCompiledProgram(path) && !hasSourceBeside(path) && !hasTwin(path, tree ?? dirname(path));
  }

  #isEdited(path: string, info: Deno.FileInfo): boolean {
    return this.#authorship.wasActive(info.mtime) && !isTooLarge(path, this.context) && this.#authorship.wrote(path);
  }
}

/** What the target and the file or folder at `path` have in common. */
function overlap(target: LossTarget, path: string): LossTarget[] {
  if (isInside(path, target.path)) return [target];
  return isInside(target.path, path) ? [{ ...target, path }] : [];
}
