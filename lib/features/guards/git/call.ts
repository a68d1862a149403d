import { destinationOf } from "../../../shell/links.ts";
import type { Run } from "../../../shell/effects.ts";
import { anchored } from "../../../shell/spelled_paths.ts";
import type { Argument } from "../../../shell/options.ts";
import { commandOf } from "../words.ts";

/** One run of git, past the options that come before its subcommand. */
export interface GitCall {
  verb: string;
  args: Argument[];
  /** Where it runs, if that is known. */
  folder?: string;
  /** A git folder that the call names, rather than the one around `folder`. */
  gitDir?: string;
  /** The `key=value` settings of `-c`. */
  config: Argument[];
  command: string;
}

const TAKES_VALUE = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"];

/** The runs of git that do something, in order. */
export function gitCalls(runs: Run[]): GitCall[] {
  return runs.flatMap((run) => run.program === "git" ? readCall(run) ?? [] : []);
}

/** Where a path that a call names leads, if both it and the call's folder are known. */
export function pathFrom(folder: string | undefined, path: Argument): string | undefined {
  if (path === undefined || (folder === undefined && !path.startsWith("/"))) return undefined;
  return destinationOf(anchored(folder ?? "/", path));
}

function readCall(run: Run): GitCall | undefined {
  const { args, env } = run;
  const config: Argument[] = [];
  const named = new Map<string, Argument>();
  if (env.GIT_DIR) named.set("--git-dir", env.GIT_DIR);
  if (env.GIT_WORK_TREE) named.set("--work-tree", env.GIT_WORK_TREE);
  let folder = pathFrom(run.cwd, ".");
  let index = 0;
  for (; args[index]?.startsWith("-"); index++) {
    const [, option = "", attached] = /^([^=]*)(?:=([^]*))?$/.exec(args[index] ?? "") ?? [];
    const value = attached ?? (TAKES_VALUE.includes(option) ? args[++index] : undefined);
    if (option === "-C") folder = pathFrom(folder, value);
    else if (option === "-c") config.push(value);
    else named.set(option, value);
  }
  const [verb, ...rest] = args.slice(index);
  if (verb === undefined || named.has("--help") || rest[0] === "-h" || rest.includes("--help")) return undefined;
  const gitDir = pathFrom(folder, named.get("--git-dir"));
  if (named.has("--work-tree")) folder = pathFrom(folder, named.get("--work-tree"));
  if (named.has("--git-dir") && !gitDir) folder = undefined;
  return { verb, args: rest, folder, gitDir, config, command: commandOf(run) };
}
