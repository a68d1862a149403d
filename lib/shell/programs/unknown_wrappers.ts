/** A program that Belay does not know may run its arguments, as `rtk git reset --hard` does. */
import { basename } from "@std/path/posix";
import type { ExitOutcome } from "../interpreter/frame.ts";
import { onlyMentions, wrappedCommandAt } from "../wrapping.ts";
import type { Process } from "./process.ts";

/** Names that are a program wherever they stand. */
const COMMAND =
  /^(?:git|gh|(?:ba|z|da)?sh|sudo|xargs|find|rsync|scp|dd|shred|rimraf|sed|curl|npx|bunx|uvx|python3?|node|perl|ssh|docker|docker-compose|podman|kubectl)$/;
/** Names that many programs also use for a subcommand of their own. */
const FILE_VERB = /^(?:rm|rmdir|unlink|mv|cp|truncate|tee|cat|head|tail|tar)$/;
/** Programs whose `rm`, `cp` or `git` is such a subcommand. */
const HAS_OWN_VERBS =
  /^(?:npm|pnpm|yarn|bun|deno|cargo|go|conda|mamba|micromamba|uv|poetry|hg|svn|jj|sl|bzr|fossil|p4|dvc|aws|gsutil|gcloud|az|azcopy|s3cmd|s5cmd|b2|mc|rclone|hdfs|hadoop|dbfs|databricks|terraform|tofu|pulumi|helm|vercel|ollama|pass|gopass|chezmoi|yadm|ipfs)$/;
/** Programs whose command runs in a container, on a device or on another machine. */
const RUNS_ELSEWHERE =
  /^(?:adb|heroku|fly|flyctl|vagrant|multipass|limactl|colima|minikube|lxc|incus|mosh|autossh|tsh|gcloud|az|aws|chroot|ddev|lando|kamal|dokku)$/;
const TAKES_SCRIPT = /^(?:-c|-C|--command|--run|--exec)$/;

/** Whether a word may start a wrapped command, so that the patterns after it are worth expanding. */
export function mayStartCommand(word: string): boolean {
  return COMMAND.test(word) || FILE_VERB.test(word);
}

/** Runs the command that the arguments seem to hold. */
export function lookThrough(process: Process): ExitOutcome | void {
  const program = basename(process.name);
  if (onlyMentions(program)) return;
  process.mayWrap = true;
  const isRemote = RUNS_ELSEWHERE.test(program);
  const script = scriptIn(process.args, isRemote);
  const command = commandIn(process);
  if (!script && !command) return;
  const runner = isRemote ? process.elsewhere() : process;
  if (command) runner.spawn(command);
  else if (script) runner.spawnShell(script);
  return "unknown";
}

function commandIn(process: Process): string[] | undefined {
  const { args } = process;
  const start = wrappedCommandAt(args, (word) => mayStartCommand(basename(word)));
  if (start === undefined) return undefined;
  const [name = "", ...rest] = args.slice(start);
  if (rest.length === 0) return undefined;
  if (args[start - 1] === "--") return [name, ...rest];

  const before = [basename(process.name), ...args.slice(0, start)];
  const isTold = before.some((word) => /^(?:exec|run|shell|ssh)$/.test(word));
  if (!isTold && before.some((word) => HAS_OWN_VERBS.test(word))) return undefined;
  const namesFile = () => rest.some((word) => word !== "" && process.disk.exists(process.absolute(word)));
  const isProgram = COMMAND.test(basename(name)) || /^-[rRf]+$/.test(rest[0]!) || namesFile();
  return isProgram ? [name, ...rest] : undefined;
}

/** The value of `-c` is a query or a setting for many programs, so it counts only if it starts like a command. */
function scriptIn(args: string[], isRemote: boolean): string | undefined {
  const words = args.flatMap((arg) => /^(--\w+)=([^]*)$/.exec(arg)?.slice(1) ?? arg);
  const at = words.findIndex((word) => TAKES_SCRIPT.test(word));
  const script = at < 0 ? undefined : words[at + 1];
  if (!script?.includes(" ")) return undefined;
  const first = script.split(" ")[0]!;
  const isTold = words[at] === "--run" || (words[at] === "--command" && words[0] === "run");
  return isRemote || isTold || COMMAND.test(first) || /^(?:rm|cd)$/.test(first) ? script : undefined;
}
