/** Turns whatever leads to the real tree into its like in the copy. */
import { dirname, resolve } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { runGit } from "../../base/git.ts";
import { decodeRecords } from "../../tree/names.ts";

export class Relocation {
  /** The real tree, with no link in its path. */
  readonly root: string;
  /** The copy has the tree's whole path below the scratch folder, so that `..` and the folder's name keep working. */
  readonly copy: string;
  readonly spellings: string[];
  readonly #mention: RegExp;

  constructor(root: string, readonly scratch: string) {
    this.root = realPath(root);
    this.copy = this.placeOf(this.root);
    this.spellings = [...new Set([this.root, root])];
    const escaped = this.spellings.map((path) => path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#mention = new RegExp(`(?<![\\w.@~-])(?:${escaped.join("|")})(?![\\w@~-]|\\.\\w)`, "g");
  }

  placeOf(path: string): string {
    return this.scratch + path;
  }

  text(text: string): string {
    return text.replace(this.#mention, () => this.copy);
  }

  /** Makes the copy of a link, which would be at `path` in the real tree. */
  link(path: string, target: string): void {
    const absolute = resolve(dirname(path), target);
    const staysInside = !target.startsWith("/") && isInside(this.root, absolute);
    const real = realPath(absolute);
    const moved = isInside(this.root, real) ? this.placeOf(real) : absolute;
    Deno.symlinkSync(staysInside ? target : moved, this.placeOf(path));
  }

  /** Rewrites the tree's path in the copied text files, such as scripts, `.env` and an editable install's `.pth`. */
  async files(env: Env, isSource: (path: string) => boolean): Promise<void> {
    const patterns = this.spellings.flatMap((path) => ["-e", path]);
    const args = ["grep", "--no-index", "-I", "-l", "-z", "-F", ...patterns];
    const variables = { GIT_CEILING_DIRECTORIES: this.scratch };
    const paths = decodeRecords(
      await runGit(args, { cwd: this.copy, env, variables, answers: [1], timeoutMs: 300_000 }),
    );
    // In source, `/app` or `/src` is more often a route than the folder.
    const isAmbiguous = dirname(this.root) === "/";
    for (const path of paths.filter((path) => !isAmbiguous || !isSource(path))) this.#rewrite(`${this.copy}/${path}`);
  }

  #rewrite(path: string): void {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path));
    if (text.includes("\ufffd")) return;
    Deno.chmodSync(path, (Deno.statSync(path).mode ?? 0) | 0o200);
    Deno.writeTextFileSync(path, this.text(text));
  }
}
