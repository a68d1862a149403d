/** The only runner of git. Nothing that a project's configuration or attributes name is ever executed. */
import { LATE, within } from "./deadline.ts";
import type { Env } from "./env.ts";
import { BelayError, messageOf } from "./errors.ts";
import { findOnPath } from "./executable.ts";
import { findRepository } from "./repository.ts";
import { duration, oneLine } from "./text.ts";

/** Git is missing, hung, or refused. */
export class GitError extends BelayError {
  override name = "GitError";
}

/** Git ran to its end and reported a failure. */
export class GitExitError extends GitError {
  override name = "GitExitError";
}

export interface GitLimits {
  timeoutMs?: number;
  /** Ends git early. The call then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface GitOptions extends GitLimits {
  cwd: string;
  env: Env;
  input?: Uint8Array;
  /** `key=value` settings, which outrank every file. */
  config?: readonly string[];
  /** The only `GIT_*` variables that git sees besides Belay's own. */
  variables?: Record<string, string>;
  /** Exit codes besides 0 that are answers. */
  answers?: readonly number[];
}

const TIMEOUT_MS = 20_000;
const INHERITED = ["HOME", "XDG_CONFIG_HOME", "TMPDIR", "DEVELOPER_DIR"];
const INERT_CONFIG = ["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false", "gc.auto=0"];

/** With no protocol allowed, a partial clone cannot fetch, which would run the remote's programs. */
const INERT_VARIABLES = { GIT_ALLOW_PROTOCOL: "", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" };

/** Runs git and gives its output. For a repository that Belay did not make, use `askGit` or `uncommittedChanges`. */
export async function runGit(args: readonly string[], options: GitOptions): Promise<Uint8Array> {
  const { signal, timeoutMs = TIMEOUT_MS } = options;
  signal?.throwIfAborted();
  const child = spawnGit(args, options);
  const { promise: aborted, resolve } = Promise.withResolvers<typeof LATE>();
  const abort = () => resolve(LATE);
  const kill = () => killIfRunning(child);
  signal?.addEventListener("abort", abort);
  // A hook that reaches its deadline exits without waiting, and must leave no git behind.
  addEventListener("unload", kill);
  try {
    if (options.input) feed(child, options.input);
    const output = await within(timeoutMs, Promise.race([child.output(), aborted]));
    if (output === LATE) {
      kill();
      signal?.throwIfAborted();
      throw new GitError(`git ${args[0]} gave no answer in ${options.cwd} within ${duration(timeoutMs)}.`);
    }
    if (output.success || options.answers?.includes(output.code)) return output.stdout;
    const why = oneLine(new TextDecoder().decode(output.stderr), 400) || `exit status ${output.code}`;
    throw new GitExitError(`git ${args[0]} failed in ${options.cwd}: ${why}`);
  } finally {
    signal?.removeEventListener("abort", abort);
    removeEventListener("unload", kill);
  }
}

function spawnGit(args: readonly string[], { cwd, env, input, config = [], variables }: GitOptions): Deno.ChildProcess {
  const program = findOnPath("git", env);
  if (!program) throw new GitError("git is not on PATH, and Belay needs it to read the working tree. Install git.");
  const inherited = INHERITED.flatMap((name) => env.get(name) ? [[name, env.get(name)]] : []);
  const PATH = (env.get("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/")).join(":");
  try {
    return new Deno.Command(program, {
      args: ["--no-pager", ...[...INERT_CONFIG, ...config].flatMap((setting) => ["-c", setting]), ...args],
      cwd,
      clearEnv: true,
      env: { ...Object.fromEntries(inherited), PATH, ...INERT_VARIABLES, ...variables },
      stdin: input ? "piped" : "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (cause) {
    throw new GitError(`Cannot run git in ${cwd}: ${messageOf(cause)}`, { cause });
  }
}

function feed(child: Deno.ChildProcess, input: Uint8Array): void {
  const writer = child.stdin.getWriter();
  // A git that stops reading says why through its exit status.
  writer.write(input).then(() => writer.close()).catch(() => {});
}

function killIfRunning(child: Deno.ChildProcess): void {
  try {
    child.kill("SIGKILL");
  } catch {
    // It has ended, though a process of its own may still hold the pipes.
  }
}

/** Subcommands that convert no file's content, and so run no filter or textconv. `hash-object` needs `--no-filters`. */
export type GitQuestion =
  | "cat-file"
  | "check-ignore"
  | "config"
  | "diff-tree"
  | "for-each-ref"
  | "fsck"
  | "hash-object"
  | "ls-files"
  | "ls-tree"
  | "merge-base"
  | "rev-list"
  | "rev-parse"
  | "symbolic-ref";

/** Options that tie git to the repository around `folder`, whatever its `core.worktree` says. */
export function inRepository(folder: string, env: Env): GitOptions {
  const repository = findRepository(folder);
  if (!repository) throw new GitError(`${folder} is not in a git repository.`);
  return { cwd: folder, env, variables: { GIT_DIR: repository.gitDir, GIT_WORK_TREE: repository.root } };
}

/** Asks the repository around `folder` something, and gives the answer. Exit status 1, git's "none", is no failure. */
export async function askGit(
  folder: string,
  args: readonly [GitQuestion, ...string[]],
  env: Env,
  limits: GitLimits & Pick<GitOptions, "input"> = {},
): Promise<string> {
  return new TextDecoder().decode(await runGit(args, { ...inRepository(folder, env), ...limits, answers: [1] }));
}

export interface Change {
  /** The two letters of `git status --short`: the index, then the working tree. `??` is untracked, `!!` ignored. */
  status: string;
  /** Relative to the top of the working tree. A folder that is untracked or ignored as a whole ends in `/`. */
  path: string;
}

/**
 * What `git status` reports, for the whole tree or for `pathspecs` relative to `folder`, with every filter disabled.
 * Edits inside submodules are left out, as git would read those under their own configuration.
 */
export async function uncommittedChanges(
  folder: string,
  env: Env,
  { pathspecs = [], ignored = false, ...limits }: GitLimits & { pathspecs?: readonly string[]; ignored?: boolean } = {},
): Promise<Change[]> {
  const keys = await askGit(folder, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], env, limits);
  if (/[=\ufffd]/.test(keys)) throw new GitError(`${folder} configures a git filter that Belay cannot disable.`);
  const config = keys.split("\0").filter(Boolean).map((key) => `${key}=`);
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=dirty"];
  const args = ["status", ...flags, ...(ignored ? ["--ignored"] : []), "--", ...pathspecs];
  const output = new TextDecoder().decode(await runGit(args, { ...inRepository(folder, env), ...limits, config }));
  return output.split("\0").filter(Boolean).map((line) => ({ status: line.slice(0, 2), path: line.slice(3) }));
}
