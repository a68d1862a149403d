/** Holds `--no-verify` and its like, once a git hook has refused the same command. */
import { resolve } from "@std/path/posix";
import { statOf } from "../../base/files.ts";
import { askGit } from "../../base/git.ts";
import type { Env } from "../../base/env.ts";
import { findRepository, type Repository } from "../../base/repository.ts";
import type { Event } from "../../harness/event.ts";
import { type Finding, haltAndReport } from "../../runtime/finding.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { Session } from "../../session/session.ts";
import { readState, writeState } from "../../session/state.ts";
import { headCommit } from "../../tree/changed.ts";
import { HOOKED_ATTEMPTS, type HookedAttempt } from "./attempts.ts";
import { callKey } from "./call_key.ts";
import { type GitCommand, gitCommands } from "./git_commands.ts";

/** The hooks that `--no-verify` skips. */
const HOOKS = { commit: ["pre-commit", "commit-msg"], push: ["pre-push"] };

/** Git says nothing when a hook refuses a commit, but it does name its own reasons. */
const OWN_REASON_FOR_COMMIT =
  /nothing (?:added )?to commit|no changes added to commit|Please tell me who you are|did not match any file|failed to sign/;
/** A push that the remote turns down has a line for each ref, and one that a hook refuses has none. */
const PUSH_FAILED = /failed to push some refs/;
const OWN_REASON_FOR_PUSH = /\[(?:remote )?rejected\]|^hint: Updates were rejected|src refspec/m;

export async function judgeBypass(event: Event<"pre-tool-use">, context: HookContext): Promise<Finding | undefined> {
  const { session, env } = context;
  const refused = session.get(HOOKED_ATTEMPTS)?.filter(({ wasRefused }) => wasRefused) ?? [];
  const attempts: HookedAttempt[] = [];
  for (const { verb, folder, skipsHooks } of gitCommands((await context.effects()).runs)) {
    const repository = findRepository(folder);
    if (!repository) continue;
    const isSame = isAttemptAt(verb, repository.root);
    // An attempt in this very call is that of `git commit || git commit --no-verify`.
    if (skipsHooks && [...refused, ...attempts].some(isSame)) return bypassFinding(verb);
    if (skipsHooks || !await hasHook(repository, verb, env)) continue;
    const { root } = repository;
    const head = await headCommit(root, env);
    attempts.push({ verb, root, head, call: callKey(event), wasRefused: refused.some(isSame) });
  }
  if (!context.isRefused()) await storeAttempts(session, attempts);
}

export async function settleAttempts(event: Event<"post-tool-use">, session: Session): Promise<void> {
  const ended = session.get(HOOKED_ATTEMPTS)?.filter(({ call }) => call === callKey(event)) ?? [];
  const settled = await Promise.all(ended.map(async (attempt) => {
    return { ...attempt, call: undefined, wasRefused: await wasRefused(attempt, event.result.text, session.env) };
  }));
  await storeAttempts(session, settled);
}

/** The exit status cannot say, as a pipe or a later command may have set it. */
async function wasRefused({ verb, root, head }: HookedAttempt, output: string, env: Env): Promise<boolean> {
  if (verb === "push") return PUSH_FAILED.test(output) && !OWN_REASON_FOR_PUSH.test(output);
  return await headCommit(root, env) === head && !OWN_REASON_FOR_COMMIT.test(output);
}

function storeAttempts(session: Session, attempts: HookedAttempt[]): Promise<unknown> {
  if (!attempts.length) return Promise.resolve();
  return session.update((record) => {
    const known = readState(record, HOOKED_ATTEMPTS) ?? [];
    const others = known.filter(({ verb, root }) => !attempts.some(isAttemptAt(verb, root)));
    writeState(record, HOOKED_ATTEMPTS, [...others, ...attempts].filter(({ call, wasRefused }) => call || wasRefused));
  });
}

function isAttemptAt(verb: GitCommand["verb"], root: string): (attempt: HookedAttempt) => boolean {
  return (attempt) => attempt.verb === verb && attempt.root === root;
}

async function hasHook({ root, commonDir }: Repository, verb: GitCommand["verb"], env: Env): Promise<boolean> {
  const answer = await askGit(root, ["config", "-z", "--type=path", "--get-all", "core.hooksPath"], env);
  // The last value is Belay's own, which keeps hooks out of its calls of git.
  const configured = answer.split("\0").filter(Boolean).at(-2);
  const folder = configured ? resolve(root, configured) : `${commonDir}/hooks`;
  return HOOKS[verb].some((name) => (statOf(`${folder}/${name}`)?.mode ?? 0) & 0o111);
}

function bypassFinding(verb: GitCommand["verb"]): Finding {
  return haltAndReport({
    rule: "hook-bypass",
    evidence: { command: `git ${verb}` },
    happened: `This skips the git hooks, to make a ${verb} that does not get through with them.`,
    why: "The project's git hooks are its own rules, and only the user may set them aside.",
    report: ["What the git hook objected to."],
    next: `Mend that, and ${verb} with the hooks on.`,
    summary: `Belay held a ${verb} that skips the git hooks after they refused it.`,
  });
}
