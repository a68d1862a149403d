/** The review of a change, which can settle findings. A verdict counts only if the hooks saw how the reviewer came to it. */
import { evidenceFor } from "../../evidence/evidence.ts";
import { findingKey } from "../../evidence/judge/judgement.ts";
import { type JudgedWork, judgedWorkOf } from "../../evidence/work/judged_work.ts";
import { addSettlement } from "../../evidence/work/settlements.ts";
import type { Actor } from "../../harness/event.ts";
import { isPlanning } from "../../model/cycle.ts";
import { reasonsIn, verdictIn } from "../../model/review.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { inform, informRoot, notify } from "../../runtime/verdict.ts";
import { type Child, childrenOf, updateChild } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";
import { belayCalls } from "../../shell/belay_calls.ts";
import { noteVerdict } from "./review.ts";
import { CHANGE_VERDICT_IGNORED, changeReviewerBrief } from "./wording.ts";

export const enlistChangeReviewer: Handler<"subagent-start"> = {
  id: "enlist-change-reviewer",
  feature: "workflow",
  actors: "child",
  async run({ actor }, { session, settings, belay }) {
    const work = workBeingBuilt(session);
    if (actor.role !== "child" || !work) return;
    const findings = [...work.carried?.open ?? [], ...session.work().shownFindings ?? []].map(findingKey);
    await updateChild(session, actor, (child) => child.reviews = { work: work.id, findings });
    const isWanted = findings.length > 0 || work.needsReview || settings.workflow.review === "always";
    if (isWanted) return inform(changeReviewerBrief(belay));
  },
};

export const noteChangeRead: Handler<"post-tool-use"> = {
  id: "note-change-read",
  feature: "workflow",
  actors: "child",
  async run({ actor, call, result }, context) {
    if (actor.role !== "child" || call.kind !== "shell" || result.failed || !call.command.includes("review")) return;
    const work = workBeingBuilt(context.session);
    if (!work) return;
    const calls = belayCalls(await context.effects(), context.env);
    if (!calls.some(({ words, asksForHelp }) => words[0] === "review" && !asksForHelp)) return;
    const source = await presentSource(work, context);
    await updateChild(context.session, actor, (child) => child.readSource = source);
  },
};

export const recordChangeVerdict: Handler<"subagent-stop"> = {
  id: "record-change-verdict",
  feature: "workflow",
  actors: "child",
  run({ actor, report }, context) {
    const work = workBeingBuilt(context.session);
    if (actor.role === "child" && work) return judgeReport(report, actor, work, context);
  },
};

function workBeingBuilt(session: Session): JudgedWork | undefined {
  const work = session.readableWork();
  if (!work || (work.cycle && isPlanning(work.cycle.phase))) return undefined;
  return judgedWorkOf(work);
}

async function presentSource({ root }: JudgedWork, { session, settings }: HookContext): Promise<string> {
  const status = await evidenceFor({ session, caller: "hook", settings }, root).status();
  return status.source;
}

async function judgeReport(
  report: string,
  actor: Extract<Actor, { role: "child" }>,
  work: JudgedWork,
  context: HookContext,
): Promise<Reply> {
  const { session, belay } = context;
  const verdict = verdictIn(report);
  if (!verdict) return;
  const child = childrenOf(session).find(({ id }) => id === actor.id);
  const isAboutPlan = child?.audits === work.id;
  if (isAboutPlan) return;
  const reasons = reasonsIn(report);
  const flaw = verdict === "PASS" ? flawInPass(child, work, reasons, await presentSource(work, context)) : undefined;
  if (flaw || !child?.readSource) {
    const why = CHANGE_VERDICT_IGNORED[flaw ?? "unread"];
    return informRoot(
      `That subagent's ${verdict} does not count: ${why}. A new reviewer must run \`${belay} review\`.`,
    );
  }
  const findings = child.reviews?.findings ?? [];
  await addSettlement(session, { work: work.id, by: "reviewer", verdict, source: child.readSource, findings });
  await noteVerdict(session, "change", verdict, reasons);
  const shown = session.work().shownFindings ?? [];
  const isEarly = verdict === "PASS" && shown.some((finding) => !findings.includes(findingKey(finding)));
  return [
    notify(`The reviewer's verdict on the change is ${verdict}.`),
    isEarly && informRoot("That PASS settles no finding that arose after the reviewer started."),
  ];
}

/** A FAIL needs none of this: it stands for the source that was read, whatever has happened since. */
function flawInPass(
  child: Child | undefined,
  work: JudgedWork,
  reasons: string,
  source: string,
): keyof typeof CHANGE_VERDICT_IGNORED | undefined {
  if (child?.reviews?.work !== work.id) return "early";
  if (!child.readSource) return "unread";
  if (child.lastEditAt) return "edited";
  if (child.readSource !== source) return "outdated";
  if (!reasons) return "unreasoned";
}
