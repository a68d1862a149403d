/** Which repository a run of `gh` changes. */
import type { Env } from "../../base/env.ts";
import type { Run } from "../../shell/effects.ts";
import { repositoryAt } from "../../base/disk.ts";
import { gitLines } from "./git/ask.ts";
import { type Argument, gitOptions, type Options } from "../../shell/options.ts";
import { commandOf, isKnown } from "./words.ts";

/** By command, the subcommands that change a repository. */
const CHANGING: Record<string, string> = {
  issue: "create new close reopen comment edit delete develop lock unlock pin unpin transfer",
  pr: "create new close reopen comment edit merge ready review revert lock unlock update-branch",
  release: "create new edit delete delete-asset upload",
  repo: "edit delete archive unarchive rename sync deploy-key autolink",
  label: "create edit delete clone",
  secret: "set delete remove",
  variable: "set delete remove",
  workflow: "run enable disable",
  run: "cancel rerun delete",
  cache: "delete",
};

/** Options with free text are listed so that a link in a comment is not taken for the target. */
const OPTIONS = {
  switches: "h|help",
  valued: "R|repo b|body F|body-file t|title n|notes subject description homepage source branch duplicate-of",
};
export const API_OPTIONS = {
  switches: "help",
  valued: "X|method f|raw-field F|field input H|header q|jq t|template p|preview hostname cache",
};

/** The first change to a repository that is none of the remotes of the project at `root`. */
export async function findForeignChange(
  runs: Run[],
  root: string,
  env: Env,
): Promise<{ command: string; repository: string } | undefined> {
  let own: string[] | undefined;
  for (const run of runs) {
    const named = changedBy(run);
    if (!named) continue;
    // Without a named repository, gh takes a remote of the one that it runs in.
    const elsewhere = named.length === 0 && run.cwd && isOtherRepository(run.cwd, root);
    const targets = elsewhere ? await remotesOf(run.cwd, env) : named.filter(isKnown).map(repositoryName);
    if (!targets.length) continue;
    const remotes = own ??= await remotesOf(root, env);
    const foreign = targets.filter((target) => !remotes.some((remote) => `/${remote}`.endsWith(`/${target}`)));
    const [repository] = foreign;
    if (repository && (!elsewhere || foreign.length === targets.length)) return { command: commandOf(run), repository };
  }
}

/** The repositories that a run names as those to change, or `undefined` if it changes none. */
function changedBy({ args, env }: Run): Argument[] | undefined {
  const fallback = env.GH_REPO ? [env.GH_REPO] : [];
  if (args[0] === "api") return changedByApi(gitOptions(args.slice(1), API_OPTIONS), fallback);
  const closes = args.includes("close") || args.includes("reopen");
  let { valued } = OPTIONS;
  if (closes) valued += " c|comment";
  else if (args[0] === "repo") valued += " d";
  const options = gitOptions(args, { ...OPTIONS, valued });
  const [group = "", verb = "", ...operands] = options.operands;
  const changing = Object.hasOwn(CHANGING, group) && CHANGING[group]?.split(" ").includes(verb);
  if (!changing || options.has("help")) return undefined;
  const flagged = options.has("repo") ? options.uses("repo").slice(-1) : fallback;
  if (group === "repo") {
    if (verb === "deploy-key" || verb === "autolink") {
      return /^(?:list|ls|view)$/.test(operands[0] ?? "") ? undefined : flagged;
    }
    const named = verb === "rename" ? [] : operands.filter((word) => verb !== "edit" || word?.includes("/") !== false);
    return named.length ? named.slice(0, 1) : flagged;
  }
  const links = group === "issue" || group === "pr" ? operands.filter((word) => /^https?:\/\//.test(word ?? "")) : [];
  const sources = links.length ? links : flagged;
  const destination = verb === "transfer" ? operands.slice(1, 2) : [];
  return [...sources, ...destination];
}

function changedByApi(options: Options<Argument>, fallback: string[]): Argument[] | undefined {
  const impliedMethod = options.has("field raw-field input") ? "POST" : "GET";
  const method = options.has("method") ? options.uses("method").at(-1) : impliedMethod;
  const repository = /(?:^|\/)repos\/([^/?]+\/[^/?]+)/.exec(options.operands[0] ?? "")?.[1];
  if (!repository || !method || /^(?:GET|HEAD)$/i.test(method) || options.has("help")) return undefined;
  return /^(?:\{owner\}|:owner)\/(?:\{repo\}|:repo)$/.test(repository) ? fallback : [repository];
}

function isOtherRepository(folder: string, root: string): boolean {
  return repositoryAt(folder)?.commonDir !== repositoryAt(root)?.commonDir;
}

async function remotesOf(folder: string | undefined, env: Env): Promise<string[]> {
  const lines = await gitLines(folder, ["config", "--get-regexp", "^remote\\..*\\.(push)?url$"], env);
  return (lines ?? []).map((line) => repositoryName(line.slice(line.indexOf(" ") + 1)));
}

/** `owner/name` in lower case, from any spelling. The host is dropped, as SSH aliases give one host many names. */
function repositoryName(spelling: string): string {
  const path = /^(?:[a-z+]+:\/\/[^/]+\/|[^/]+:)(.*)$/i.exec(spelling)?.[1];
  const names = (path ?? spelling).toLowerCase().split("/").filter(Boolean);
  return (path === undefined ? names.slice(-2) : names.slice(0, 2)).join("/").replace(/\.git$/, "");
}
