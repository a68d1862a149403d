/** What a subagent is told as it starts, and what it must show before it ends. */
import { resolveChecks } from "../../evidence/resolve.ts";
import type { Event } from "../../harness/event.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { inform, informRoot, notify, sendBack, type Verdict } from "../../runtime/verdict.ts";
import { type Child, childrenOf, updateChild } from "../../session/children.ts";
import { nativeGoal } from "../../session/native_goal.ts";
import type { Session } from "../../session/session.ts";
import { type Evidence, evidenceIn } from "./evidence.ts";
import { roleOfType } from "./roles.ts";
import { briefing, findingsNote, ownCommandsNote, releasedNote, releasedNotice, sentBack } from "./wording.ts";

const MOST_SEND_BACKS = 3;

type Subagent = Pick<Child, "id" | "type">;

export const briefSubagent: Handler<"subagent-start"> = {
  id: "brief-subagent",
  feature: "subagents",
  actors: "child",
  run({ actor }, context) {
    if (actor.role === "child") return brief(actor, context);
  },
};

export const demandEvidence: Handler<"subagent-stop"> = {
  id: "demand-evidence",
  feature: "subagents",
  actors: "child",
  run(event, context) {
    if (event.actor.role === "child") return judgeStop(event.actor, event, context);
  },
};

async function brief(subagent: Subagent, context: HookContext): Promise<Reply> {
  if (!await parentHasWork(context.session)) return;
  await updateChild(context.session, subagent, (child) => void (child.startedAt ??= Date.now()));
  const role = roleOfType(subagent.type ?? "", context.settings);
  if (role === "reviewer" || role === "explorer") return;
  return inform(briefing(role === "worker", await recordCommand(context)));
}

async function judgeStop(
  subagent: Subagent,
  event: Event<"subagent-stop">,
  context: HookContext,
): Promise<Reply> {
  const { session } = context;
  if (!await parentHasWork(session)) return;
  const child = await updateChild(session, subagent, (child) => child);
  if (!owesEvidence(child, context)) return;
  const evidence = await evidenceIn(event.report, child, session, event.cwd);
  const sendBacks = await updateChild(session, subagent, (child) => settle(child, evidence));
  if ("receipt" in evidence) {
    const { ownCommands, findings } = evidence;
    return [
      ownCommands.length > 0 && informRoot(ownCommandsNote(child, ownCommands)),
      findings.length > 0 && informRoot(findingsNote(child, findings)),
    ];
  }
  if (!sendBacks) return await reportRelease(child, evidence.flaw, context);
  return sendBack(sentBack(evidence.flaw, await recordCommand(context), MOST_SEND_BACKS - sendBacks));
}

/** A subagent that ran out of turns, or just stopped reporting, is past sending back. */
export async function judgeEnd(id: string, context: HookContext): Promise<Verdict[]> {
  const { session } = context;
  const child = childrenOf(session).find((child) => child.id === id);
  if (!child || child.unresolved || !owesEvidence(child, context) || !await parentHasWork(session)) return [];
  await updateChild(session, child, (child) => letGo(child, false));
  return await reportRelease(child, "It ended without an accepted report.", context);
}

/** `child` is the record as it was before the release. */
async function reportRelease(child: Child, flaw: string, context: HookContext): Promise<Verdict[]> {
  const { session } = context;
  // A subagent can be resumed, and what settled its earlier work does not cover its new edits.
  if (session.readableWork()?.resolved[child.id] && hasWorkedSinceStop(child)) {
    await session.updateWork((work) => void delete work.resolved[child.id]);
  }
  const once = `released:${child.id}:${child.lastEditAt}`;
  return [
    informRoot(releasedNote(child, flaw, await recordCommand(context)), { once }),
    notify(releasedNotice(child), { once }),
  ];
}

/** Work that cannot be read still counts, so that damaging it lifts no gate. */
async function parentHasWork(session: Session): Promise<boolean> {
  const work = session.readableWork();
  return (work ? hasOpenWork(work) : session.record.hasWork) || (await nativeGoal(session)).active;
}

function owesEvidence(child: Child, { settings }: HookContext): boolean {
  const isGated = child.lastEditAt !== undefined || roleOfType(child.type ?? "", settings) === "worker";
  return isGated && (child.unresolved || hasWorkedSinceStop(child));
}

function hasWorkedSinceStop({ stoppedAt, lastEditAt = 0 }: Child): boolean {
  return stoppedAt === undefined || lastEditAt > stoppedAt;
}

/** Gives the number of this send-back, or `undefined` if the subagent may go. */
function settle(child: Child, evidence: Evidence): number | undefined {
  const isProven = "receipt" in evidence;
  if (!isProven && child.sendBacks < MOST_SEND_BACKS) return ++child.sendBacks;
  letGo(child, isProven);
}

function letGo(child: Child, isProven: boolean): void {
  if (isProven) child.sendBacks = 0;
  child.unresolved = !isProven;
  child.stoppedAt = Date.now();
}

async function recordCommand({ session, env, belay }: HookContext): Promise<string> {
  const hasChecks = !session.readableWork() || (await resolveChecks(session.root(), env, session)).checks.length > 0;
  return `${belay} evidence record${hasChecks ? "" : " -- <a command that tests the change>"}`;
}
