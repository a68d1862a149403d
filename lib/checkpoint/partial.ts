/** A checkpoint of only the files that a call puts at risk, for when the whole tree would take too long. */
import { randomId } from "../base/digest.ts";
import { stateFolder } from "../base/env.ts";
import { isInside, realPath } from "../base/folders.ts";
import { inRepository, runGit, uncommittedChanges } from "../base/git.ts";
import { findRepository } from "../base/repository.ts";
import { listFiles, type Listing } from "../tree/listing.ts";
import { decodeRecords, isUnicode, pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import { survey } from "../tree/survey.ts";
import { branchOf } from "./branch.ts";
import type { Checkpoint } from "./catalogue.ts";
import { isWithin, summarise } from "./changes.ts";
import { attachCopies, attachSpares } from "./copies.ts";
import { storeExtras } from "./extras.ts";
import { folderModes, unusualFolderModes, unusualModes } from "./modes.ts";
import { adoptPack, writePack } from "./packs.ts";
import { rawModes } from "./raw_names.ts";
import { labelOf, type SaveRequest, SKIPPED_NAMED } from "./save.ts";
import { folded } from "./spelling.ts";
import type { Vault } from "./vault.ts";

export interface PartialRequest extends Omit<SaveRequest, "id"> {
  /** The call may also destroy files that `targets` does not name. */
  hasUnknownTargets: boolean;
  /** Holds `copies`, and no file of the tree. */
  onlyCopies?: boolean;
}

/** More uncommitted files than this are left out of the checkpoint, if the call is known not to touch them. */
const MOST_BYSTANDERS = 1000;

/** Saves the targets and the uncommitted files. It waits neither for a running snapshot nor for pruning. */
export function savePartial(vault: Vault, request: PartialRequest): Promise<Checkpoint> {
  return vault.aside({ timeMs: request.timeMs }, async (shadow) => {
    const { signal } = shadow.options;
    const branch = await branchOf(vault.root, vault.env, { signal });
    const paths = request.onlyCopies ? [] : await filesAtRisk(shadow, request);
    const { maxFileBytes } = vault.limits;
    const { present, skipped } = await survey(vault.root, paths, { maxFileBytes, signal });
    const files = [...present.keys()];
    // With this threshold git writes one pack, which is much quicker than a file for each object.
    const config = ["core.bigFileThreshold=1"];
    await shadow.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input: files, config });
    const tree = (await shadow.text(["write-tree"])).trim();

    const umask = Deno.umask();
    const facts = {
      skipped,
      excludes: {},
      umask,
      modes: { ...unusualModes(present, umask), ...await rawModes(shadow, files) },
      folderModes: unusualFolderModes(await folderModes(vault.root, files, signal), umask),
    };
    const attachment = request.attach?.() ?? new Map();
    const copies = attachCopies(attachment, request.copies ?? [], vault.limits);
    const spares = attachSpares(attachment, await request.spares ?? [], vault.limits);
    const extras = await storeExtras(shadow, facts, attachment);
    const pack = await writePack(shadow, [tree, extras], ["--window=0"]);
    const checkpoint: Checkpoint = {
      id: randomId(),
      at: Date.now(),
      why: await labelOf(shadow, request),
      session: request.session,
      prompt: request.prompt,
      branch,
      partial: true,
      tree,
      extras,
      changes: summarise(files.map((path) => ({ kind: "added", path }))),
      skipped: skipped.slice(0, SKIPPED_NAMED),
      copies,
      spares,
    };
    // Both in one step, so that pruning never finds the pack without its checkpoint.
    await vault.catalogue.update((catalogue) => {
      adoptPack(vault, pack);
      catalogue.checkpoints.push(checkpoint);
      catalogue.root = vault.root;
      catalogue.prunedAt ||= checkpoint.at;
      catalogue.addedBytes += pack.bytes;
    });
    return checkpoint;
  });
}

async function filesAtRisk(shadow: Shadow, { targets = [], hasUnknownTargets }: PartialRequest): Promise<string[]> {
  const { env, signal } = shadow.options;
  const tracked = trackedEntries(shadow);
  // Knowing which names are no submodules saves asking the disk about each.
  const knownFiles = tracked.then((entries) =>
    entries.filter((entry) => !entry.startsWith("160000", 2)).map(pathOfRecord).sort()
  );
  const [listing] = await Promise.all([
    listFiles(shadow.root, { env, signal, gitDir: shadow.gitDir, knownFiles }),
    knownFiles,
  ]);
  const store = realPath(stateFolder(env));
  const files = listing.files.filter((path) => !isInside(store, `${shadow.root}/${path}`));
  if (targets.includes("")) return files;

  const foldedTargets = new Set(targets.map(folded));
  const named = files.filter((path) => isWithin(foldedTargets, folded(path)));
  // `git status` is silent about a file that is marked as unchanged.
  const unwatched = (await tracked).filter((entry) => !entry.startsWith("H")).map(pathOfRecord);
  const changed = new Set([...await uncommittedPaths(shadow, listing), ...unwatched]);
  const repositories = new Set(listing.repositories.map((folder) => folder.slice(0, -1)));
  const isInGit = (path: string) => repositories.has("") || isWithin(repositories, path);
  const uncommitted = files.filter((path) => isWithin(changed, path) || !isUnicode(path) || !isInGit(path));
  if (!hasUnknownTargets && uncommitted.length > MOST_BYSTANDERS) return named;
  return [...new Set([...named, ...uncommitted])].sort();
}

/** The project's own index: for each path a status letter, a mode, an object and a stage. */
async function trackedEntries({ root, options: { env, signal } }: Shadow): Promise<string[]> {
  if (findRepository(root)?.root !== root) return [];
  return decodeRecords(await runGit(["ls-files", "-z", "-v", "--stage"], { ...inRepository(root, env), signal }));
}

async function uncommittedPaths({ root, options: { env, signal } }: Shadow, listing: Listing): Promise<string[]> {
  const found = await Promise.all(listing.repositories.map(async (prefix) => {
    const changes = await uncommittedChanges(`${root}/${prefix}`.slice(0, -1), env, { signal });
    return changes.map(({ path }) => prefix + path.replace(/\/$/, ""));
  }));
  return found.flat();
}
