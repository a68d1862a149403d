/** Writes a mixture into a scratch folder, in such a way that checks run there as they do in the real tree. */
import { BelayError } from "../../base/errors.ts";
import { loadSettings } from "../../settings/load.ts";
import { foldersAbove, isUnicode } from "../../tree/names.ts";
import { differingPaths, modeOfId } from "../../tree/source.ts";
import { roleOf } from "../findings/roles.ts";
import { sourceOf, type Tree } from "../tree.ts";
import { prepareCargo } from "./cargo.ts";
import { bringIgnored, type IgnoredFiles } from "./ignored.ts";
import type { MixedTree } from "./mixed_tree.ts";
import { preparePython } from "./python.ts";
import { Relocation } from "./relocation.ts";
import { prepareRepository } from "./repository.ts";
import { inScratchFolder } from "./scratch.ts";
import { linkSurroundings } from "./surroundings.ts";

export interface MixtureCopy extends IgnoredFiles {
  relocation: Relocation;
  /** The source files that differ from the real tree's. */
  swappedSource: string[];
  /** What a check's environment needs on top of this process's. */
  variables: Record<string, string>;
}

const LINK = "120000";
const EXECUTABLE = "100755";

/** Runs `work` on a copy that is removed afterwards. */
export function inCopy<T>(tree: Tree, mixed: MixedTree, work: (copy: MixtureCopy) => Promise<T>): Promise<T> {
  return inScratchFolder(tree.root, tree.env, async (scratch) => {
    return await work(await makeCopy(tree, mixed, new Relocation(tree.root, scratch)));
  });
}

async function makeCopy(tree: Tree, mixed: MixedTree, relocation: Relocation): Promise<MixtureCopy> {
  const { root, env } = tree;
  const copied = [...mixed.files.keys()].filter(isUnicode);
  await writeSource(copied, mixed, relocation);
  await checkUnchanged(tree, mixed);

  const settings = loadSettings(root, env);
  const isSource = (path: string) => roleOf(path, settings) === "source";
  const present = [...mixed.present.keys()];
  const swappedSource = mixed.swapped.filter(isSource);
  const ignored = bringIgnored({ copied, present, swappedSource, unwanted: mixed.withoutIgnored }, relocation);
  ignored.leftOut.push(...[...mixed.files.keys()].filter((path) => !isUnicode(path)));
  await relocation.files(env, (path) => mixed.files.has(path));
  linkSurroundings(copied, relocation);
  await prepareRepository(relocation, mixed.swapped, env);

  const inherited = relocatedVariables(relocation);
  const variables = {
    ...inherited,
    ...preparePython(relocation, inherited.PYTHONPATH ?? Deno.env.get("PYTHONPATH")),
    ...prepareCargo(copied, relocation),
    // pnpm would find that the dependencies were installed elsewhere, and install them again.
    pnpm_config_verify_deps_before_run: "false",
  };
  return { ...ignored, relocation, swappedSource, variables };
}

async function writeSource(paths: string[], { files, read }: MixedTree, relocation: Relocation): Promise<void> {
  const { root, copy } = relocation;
  const contents = await read();
  for (const folder of new Set(["", ...paths.flatMap(foldersAbove)])) {
    Deno.mkdirSync(`${copy}/${folder}`, { recursive: true });
  }
  for (const path of paths) {
    const [real, content, mode] = [`${root}/${path}`, contents.get(path), modeOfId(files.get(path)!)];
    if (mode === LINK) relocation.link(real, content ? new TextDecoder().decode(content) : Deno.readLinkSync(real));
    else if (content) Deno.writeFileSync(`${copy}/${path}`, content, { mode: mode === EXECUTABLE ? 0o755 : 0o644 });
    else Deno.copyFileSync(real, `${copy}/${path}`);
  }
  // On macOS a copy keeps its file's time, and a build would take output that is newer for fresh.
  const now = new Date();
  const plainFiles = paths.filter((path) => modeOfId(files.get(path)!) !== LINK);
  if (Deno.build.os === "darwin") { for (const path of plainFiles) Deno.utimeSync(`${copy}/${path}`, now, now); }
}

/** The results are stored under the content's hash, so the copy must be that content. */
async function checkUnchanged(tree: Tree, { present }: MixedTree): Promise<void> {
  const now = await (await sourceOf(tree)).files();
  const changed = differingPaths(present, now).some((path) => present.has(path));
  if (changed) throw new BelayError("Files changed while they were being copied.");
}

/** Such as `PATH` with the tree's `.venv/bin` on it, or the `GIT_INDEX_FILE` of a git hook. */
function relocatedVariables(relocation: Relocation): Record<string, string> {
  const moved: Record<string, string> = {};
  for (const [name, value] of Object.entries(Deno.env.toObject())) {
    const relocated = relocation.text(value);
    if (relocated !== value) moved[name] = relocated;
  }
  const gitDir = `${relocation.copy}/.git`;
  const ownGit = { GIT_DIR: gitDir, GIT_COMMON_DIR: gitDir, GIT_INDEX_FILE: `${gitDir}/index` };
  for (const [name, value] of Object.entries(ownGit)) if (Deno.env.has(name)) moved[name] = value;
  return moved;
}
