/** Reads the content of a baseline's files, wherever it is kept. */
import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { lstatOf, removeIfPresent } from "../../base/files.ts";
import { inRepository, runGit } from "../../base/git.ts";
import { Shadow } from "../../tree/shadow.ts";
import { modeOfId, objectOfId } from "../../tree/source.ts";
import type { CommitReader } from "./commits.ts";
import { objectPath } from "./snapshots.ts";

const NEWLINE = 10;
/** `git merge-file` exits with this for a binary file. */
const CANNOT_MERGE = 255;

export class BaselineContents {
  /** By id. It also holds merged files, which are stored nowhere. */
  readonly #known = new Map<string, Uint8Array>();

  /** `objects` is the snapshot's folder of content. */
  constructor(readonly commits: CommitReader, readonly objects?: string) {}

  /** The content for each id. One that is nowhere to be found has none. */
  async read(ids: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    const { objects, commits: { root, env, repositories } } = this;
    const lacking = () => ids.filter((id) => !this.#known.has(id));
    const kept = objects ? lacking().filter((id) => lstatOf(objectPath(objects, id))) : [];
    await this.#load(kept, (args, input) => {
      return inTemporaryFolder((gitDir) => new Shadow(root, gitDir, { env, objects }).run(args, { input }));
    });
    for (const folder of repositories) {
      await this.#load(lacking(), (args, input) => runGit(args, { ...inRepository(folder, env), input }));
    }
    return ids.map((id) => this.#known.get(id));
  }

  /** The id of `ours` with the change from `base` to `theirs`. Where the two clash, theirs counts. */
  async merge(ours: string, base: string, theirs: string): Promise<string> {
    const versions = await this.read([ours, base, theirs]);
    if (versions.includes(undefined)) return theirs;
    const merged = await inTemporaryFolder((cwd) => {
      const names = ["ours", "base", "theirs"];
      names.forEach((name, index) => Deno.writeFileSync(`${cwd}/${name}`, versions[index]!));
      const args = ["merge-file", "--stdout", "--theirs", ...names];
      return runGit(args, { cwd, env: this.commits.env, answers: [CANNOT_MERGE] });
    });
    if (merged.length === 0) return theirs;
    const id = idOfContent(modeOfId(theirs), merged);
    this.#known.set(id, merged);
    return id;
  }

  async #load(ids: string[], git: (args: string[], input: Uint8Array) => Promise<Uint8Array>): Promise<void> {
    if (ids.length === 0) return;
    const input = new TextEncoder().encode(ids.map((id) => `${objectOfId(id)}\n`).join(""));
    const output = await git(["cat-file", "--batch"], input);
    let position = 0;
    for (const id of ids) {
      const headerEnd = output.indexOf(NEWLINE, position);
      const [, , size] = new TextDecoder().decode(output.subarray(position, headerEnd)).split(" ");
      position = headerEnd + 1;
      if (size === undefined) continue;
      this.#known.set(id, output.subarray(position, position + Number(size)));
      position += Number(size) + 1;
    }
  }
}

/** The id that a file with this content would have in the tree. */
export function idOfContent(mode: string, content: Uint8Array): string {
  const header = new TextEncoder().encode(`blob ${content.length}\0`);
  return `${mode}:${bytesToHex(sha1.create().update(header).update(content).digest())}`;
}

async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = Deno.makeTempDirSync({ prefix: "belay-" });
  try {
    return await work(folder);
  } finally {
    removeIfPresent(folder);
  }
}
