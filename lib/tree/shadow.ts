import type { Env } from "../base/env.ts";
import { ifPresent, lstatOf } from "../base/files.ts";
import { type GitLimits, type GitOptions, runGit } from "../base/git.ts";
import { decodeRecords, encodeRecords } from "./names.ts";

export interface ShadowOptions extends GitLimits {
  env: Env;
  /** Where file contents are kept. Without it they are only hashed. */
  objects?: string;
  /** Further objects that may be read. */
  borrowedObjects?: string;
}

export type ShadowCall = Partial<Omit<GitOptions, "env" | "input">> & { input?: readonly string[] | Uint8Array };

/** These outrank the project's `.gitattributes`, so that git takes every file byte for byte. */
const ATTRIBUTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";

const CONFIG = [
  "core.attributesFile=/dev/null",
  "core.excludesFile=/dev/null",
  "core.protectNTFS=false",
  "core.quotePath=false",
  "core.compression=1",
  "core.fsync=loose-object",
  "core.fsyncMethod=batch",
  "index.skipHash=true",
  "index.version=4",
];

/**
 * A git folder of Belay's own over the user's working tree, made for one operation.
 * It reads no configuration, and whatever a killed git leaves in it, such as `index.lock`, troubles no later one.
 */
export class Shadow {
  readonly #index: string;

  constructor(readonly root: string, readonly gitDir: string, readonly options: ShadowOptions) {
    for (const name of ["objects", "refs", "info"]) Deno.mkdirSync(`${gitDir}/${name}`, { recursive: true });
    Deno.writeTextFileSync(`${gitDir}/HEAD`, "ref: refs/heads/none\n");
    Deno.writeTextFileSync(`${gitDir}/info/attributes`, ATTRIBUTES);
    this.#index = `${gitDir}/index`;
  }

  run(args: readonly string[], { input, config = [], variables, ...call }: ShadowCall = {}): Promise<Uint8Array> {
    const { env, objects, borrowedObjects, signal, timeoutMs } = this.options;
    return runGit(args, {
      cwd: this.root,
      env,
      signal,
      timeoutMs,
      ...call,
      input: input instanceof Uint8Array ? input : input && encodeRecords(input),
      config: [...CONFIG, ...config],
      variables: {
        GIT_DIR: this.gitDir,
        GIT_WORK_TREE: call.cwd ?? this.root,
        GIT_CONFIG_NOSYSTEM: "1",
        // Git before 2.32 has no variable for leaving out the user's configuration.
        HOME: this.gitDir,
        XDG_CONFIG_HOME: this.gitDir,
        ...(objects && { GIT_OBJECT_DIRECTORY: objects }),
        ...(borrowedObjects && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(borrowedObjects) }),
        ...variables,
      },
    });
  }

  async text(args: readonly string[], call?: ShadowCall): Promise<string> {
    return new TextDecoder().decode(await this.run(args, call));
  }

  async records(args: readonly string[], call?: ShadowCall): Promise<string[]> {
    return decodeRecords(await this.run(args, call));
  }

  /** Starts from an index that an earlier operation kept, if there is one. */
  loadIndex(path: string): void {
    if (lstatOf(path)?.isFile) copyWithTime(path, this.#index);
  }

  keepIndex(path: string): void {
    if (copyWithTime(this.#index, `${this.#index}.kept`)) Deno.renameSync(`${this.#index}.kept`, path);
  }

  dropIndex(): void {
    ifPresent(() => Deno.removeSync(this.#index));
  }
}

/** Git rereads every file that is no older than the index, which is how it sees two edits within one second. */
function copyWithTime(from: string, to: string): boolean {
  const time = lstatOf(from)?.mtime;
  if (!time) return false;
  Deno.copyFileSync(from, to);
  Deno.utimeSync(to, time, time);
  return true;
}
