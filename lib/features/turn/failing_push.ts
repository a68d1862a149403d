/** Holds a push or a pull request while a check fails that this session's work made fail. */
import { realPath } from "../../base/folders.ts";
import { askGit } from "../../base/git.ts";
import { findRepository, worktreeHolding } from "../../base/repository.ts";
import { isAcceptedFailure } from "../../evidence/accepted.ts";
import { evidenceFor, type TreeEvidence } from "../../evidence/evidence.ts";
import { failureNames } from "../../evidence/judge/compare.ts";
import { judgementsSince } from "../../evidence/judge/judgement.ts";
import { readReceipt } from "../../evidence/receipts.ts";
import { gatherTurnFacts, type TurnFacts } from "../../evidence/turn/facts.ts";
import { isPlainTurn, TURN_START } from "../../evidence/turn/start.ts";
import type { Event } from "../../harness/event.ts";
import type { Finding } from "../../runtime/finding.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { Session } from "../../session/session.ts";
import { belayCalls } from "../../shell/belay_calls.ts";
import { headCommit } from "../../tree/changed.ts";
import { type GitCommand, gitCommands, pullRequestFolders, pushedRefs } from "./git_commands.ts";
import { failedChecks } from "./outcome.ts";
import { checkCommand, pushOfFailure, pushOfUncompared } from "./wording.ts";

export async function judgePush(event: Event<"pre-tool-use">, context: HookContext): Promise<Finding | undefined> {
  const { session, settings } = context;
  if (!session.readableWork()) return undefined;
  for (const root of await publishedTrees(context)) {
    const evidence = evidenceFor({ session, caller: "hook", settings }, root);
    if (!(await evidence.checks()).checks.length) continue;
    const isPlain = isPlainTurn(session, settings);
    const facts = isPlain ? await gatherTurnFacts(session, evidence) : undefined;
    const command = checkCommand(context.belay, root === session.root() ? undefined : root);
    const failures = await newFailuresIn(evidence, session, isPlain && !facts);
    if (failures.length) return pushOfFailure(failures, command);
    if (facts && hasUncomparedFailure(facts) && !await runsChecksItself(event, context, evidence)) {
      return pushOfUncompared(command);
    }
  }
}

/** The session's working trees whose checked-out work the call publishes. */
async function publishedTrees(context: HookContext): Promise<Set<string>> {
  const { runs } = await context.effects();
  const folders = pullRequestFolders(runs);
  for (const command of gitCommands(runs)) {
    if (command.verb === "push" && await pushesHead(command, context)) folders.push(command.folder);
  }
  return new Set(folders.flatMap((folder) => worktreeHolding(realPath(folder), context.session.root()) ?? []));
}

/** A ref that is not there yet is one that the same call makes, as in `git switch -c fix && git push origin fix`. */
async function pushesHead(push: GitCommand, { env }: HookContext): Promise<boolean> {
  if (!findRepository(push.folder)) return false;
  const head = await headCommit(push.folder, env);
  for (const ref of pushedRefs(push)) {
    const question = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref ?? "HEAD"}^{commit}`] as const;
    const commit = (await askGit(push.folder, question, env)).trim();
    if (!commit || commit === head) return true;
  }
  return false;
}

/**
 * What fails now, and was new in some turn or cycle of this session. After a turn that changed nothing that a check
 * concerns, such as a changelog, what was new on the prompt's source still stands.
 */
async function newFailuresIn(evidence: TreeEvidence, session: Session, isAsAtPrompt: boolean): Promise<string[]> {
  const { store, root } = evidence.tree;
  const { source, checks } = await evidence.status();
  const { acceptedFailures } = await evidence.checks();
  const failing = checks.flatMap(({ name, state, receipt }) => {
    const results = state === "failed" && receipt ? readReceipt(store, receipt, root).results : [];
    return results.filter((result) => result.name === name).flatMap((result) => failureNames(result));
  });
  const isUnrun = checks.every(({ state }) => state === "unrun");
  const standing = isAsAtPrompt && isUnrun ? session.get(TURN_START)?.source : undefined;
  const judgements = judgementsSince(evidence.tree, session.record.startedAt);
  // A cycle compares only at done, so until then any failure on changed source may be its own.
  const cycleStart = session.work().cycle?.start?.source ?? source;
  if (cycleStart !== source && !judgements.some((judgement) => judgement.source === source)) return failing;
  const failures = judgements.flatMap((judgement) => {
    return judgement.newFailures.filter((name) => judgement.source === standing || failing.includes(name));
  });
  return [...new Set(failures)].filter((name) => !isAcceptedFailure(acceptedFailures, name, standing ?? source));
}

function hasUncomparedFailure(facts: TurnFacts): boolean {
  if (!facts.hasBaseline || facts.obstacles.length) return false;
  return failedChecks(facts).some(({ isOwnRun }) => isOwnRun || !facts.isJudged);
}

/** As in `npm test && git push`. */
async function runsChecksItself(
  { call }: Event<"pre-tool-use">,
  context: HookContext,
  evidence: TreeEvidence,
): Promise<boolean> {
  if (belayCalls(await context.effects(), context.env).some(({ words }) => words[0] === "check")) return true;
  const { checks } = await evidence.checks();
  return call.kind === "shell" && checks.some(({ command }) => call.command.includes(`${command} && `));
}
