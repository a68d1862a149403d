/** A verdict counts only if the hooks saw how the reviewer came to it. */
import { realPath } from "../../base/folders.ts";
import { pushBounded } from "../../base/lists.ts";
import { lines, quoted } from "../../base/text.ts";
import type { Actor, Event } from "../../harness/event.ts";
import type { Cycle } from "../../model/cycle.ts";
import { parsePlan, type Plan } from "../../model/plan.ts";
import { reasonsIn, type Review, verdictIn } from "../../model/review.ts";
import { addHistory } from "../../model/work.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { inform, informRoot, notify } from "../../runtime/verdict.ts";
import { belayCalls } from "../../shell/belay_calls.ts";
import { type Child, childrenOf, updateChild } from "../../session/children.ts";
import { planPath, readPlan } from "../../session/plans.ts";
import { promptsAbout } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import { reviewsOf } from "./facts.ts";
import { reviewQuestions } from "./status.ts";
import { reviewerBrief, VERDICT_IGNORED } from "./wording.ts";

/** The commands that print the plan. */
const READING = ["plan", "review"];

type ChildActor = Extract<Actor, { role: "child" }>;

export const enlistReviewer: Handler<"subagent-start"> = {
  id: "enlist-reviewer",
  feature: "workflow",
  actors: "child",
  async run({ actor }, context) {
    const { session, belay } = context;
    const cycle = session.readableWork()?.cycle;
    if (actor.role !== "child" || cycle?.phase !== "audit") return;
    await updateChild(session, actor, (child) => child.audits = cycle.id);
    const questions = reviewQuestions(session, session.work().closed?.at ?? 0);
    const asked = promptsAbout(session, cycle.startedAt).findLast(({ at }) => at <= cycle.startedAt);
    return inform(lines(
      `If you were started to review the plan: ${reviewerBrief(`${belay} review`, questions)}`,
      asked && `The user asked: ${quoted(asked.text, 400)}`,
    ));
  },
};

export const notePlanRead: Handler<"post-tool-use"> = {
  id: "note-plan-read",
  feature: "workflow",
  actors: "child",
  async run(event, context) {
    const { session } = context;
    const cycle = session.readableWork()?.cycle;
    if (event.actor.role !== "child" || cycle?.phase !== "audit") return;
    const plan = parsePlan(readPlan(session, cycle.id));
    if (!showsPlan(event.result.text, plan) && !await opensPlan(event, planPath(session, cycle.id), context)) return;
    await updateChild(session, event.actor, (child) => {
      child.readPlan = plan.digest;
      child.readAcceptance = plan.acceptanceDigest;
    });
  },
};

export const recordVerdict: Handler<"subagent-stop"> = {
  id: "record-verdict",
  feature: "workflow",
  actors: "child",
  run({ actor, report }, context) {
    const cycle = context.session.readableWork()?.cycle;
    if (actor.role === "child" && cycle) return judgeReport(report, actor, cycle, context);
  },
};

/** However it was read, a plan whose every item came back has been seen. */
function showsPlan(output: string, { steps, acceptance }: Plan): boolean {
  return steps.length > 0 && [...steps, ...acceptance].every((item) => output.includes(item));
}

async function opensPlan(
  { call, result }: Event<"post-tool-use">,
  path: string,
  context: HookContext,
): Promise<boolean> {
  if (result.failed) return false;
  const isPlan = (read: string) => realPath(read) === realPath(path);
  if (call.kind !== "shell") return call.kind === "read" && isPlan(call.path);
  const effects = await context.effects();
  return effects.reads.some(isPlan) ||
    belayCalls(effects, context.env).some(({ words, asksForHelp }) => READING.includes(words[0] ?? "") && !asksForHelp);
}

async function judgeReport(report: string, actor: ChildActor, cycle: Cycle, context: HookContext): Promise<Reply> {
  const { session, belay } = context;
  const verdict = verdictIn(report);
  if (!verdict) return;
  const child = childrenOf(session).find(({ id }) => id === actor.id);
  const flaw = flawIn(child, cycle, verdict === "PASS" ? parsePlan(readPlan(session, cycle.id)) : undefined);
  if (flaw || !child?.readPlan || !child.readAcceptance) {
    if (cycle.phase !== "audit") return;
    const why = VERDICT_IGNORED[flaw ?? "unread"];
    return informRoot(
      `That subagent's ${verdict} does not count: ${why}. \`${belay} status\` has a new reviewer's brief.`,
    );
  }
  const review = { cycle: cycle.id, verdict, plan: child.readPlan, acceptance: child.readAcceptance };
  await reviewsOf(session).update(({ reviews }) => pushBounded(reviews, review, 200));
  await noteVerdict(session, "plan", verdict, reasonsIn(report));
  return notify(`The reviewer's verdict on the plan is ${verdict}.`);
}

/** Keeps a verdict and its reasons in the history. */
export function noteVerdict(
  session: Session,
  subject: "plan" | "change",
  verdict: Review["verdict"],
  reasons: string,
): Promise<void> {
  const text = `A reviewer's verdict: ${verdict}, on the ${subject}.${reasons && ` ${quoted(reasons, 400)}`}`;
  return session.updateWork((work) => addHistory(work, "belay", text, { kind: "review", subject, verdict, reasons }));
}

/** `present` is given for a PASS. A FAIL stands for the text that was read, whatever has happened since. */
function flawIn(child: Child | undefined, cycle: Cycle, present?: Plan): keyof typeof VERDICT_IGNORED | undefined {
  if (child?.audits !== cycle.id) return "early";
  if (!child.readPlan) return "unread";
  if (present && child.lastEditAt) return "edited";
  if (present && present.digest !== child.readPlan) return "outdated";
}
