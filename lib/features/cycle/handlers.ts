import type { Handler, HookContext } from "../../runtime/hook.ts";
import type { StopCheck } from "../../runtime/stop_reason.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";
import { pathsChangedBy } from "./changed_paths.ts";
import { planName } from "../../state/names.ts";
import { ANNOUNCED_OUTCOME, GUIDED_PHASE } from "./state.ts";

const openCycle = ({ session }: HookContext) => session.readableWork()?.cycle;

/** Also on later hooks, for a session whose start hook never ran. */
export const pinChecks: Handler = {
  id: "pin-checks",
  run(_event, { session, settings }) {
    if (session.record.pins || session.failure) return;
    return import("../../evidence/resolve.ts").then(({ storePins }) => storePins(session, settings));
  },
};

/** An edit shows which worktree the session works in, whatever folder its shell stands in. */
export const followEdits: Handler<"pre-tool-use"> = {
  id: "follow-edits",
  async run(event, context) {
    if (context.isRefused() || !context.session.readableWork()) return;
    const effects = await context.effects();
    const paths = pathsChangedBy(effects);
    if (!paths.length) return;
    const { followEditsTo } = await import("./follow.ts");
    return await followEditsTo(paths, event.cwd, context.session);
  },
};

export const guidePhase: Handler = {
  id: "guide-phase",
  feature: "workflow",
  run(_event, context) {
    const cycle = openCycle(context);
    if (!cycle || !context.reachesModel) return;
    const phase = { plan: planName(cycle.id), moves: cycle.moves };
    if (context.session.has(GUIDED_PHASE, phase)) return;
    return import("./announce.ts").then(({ guide }) => guide(cycle, phase, context));
  },
};

/** The user hears how a cycle ended from Belay, not only from the agent. */
export const announceOutcome: Handler = {
  id: "announce-outcome",
  feature: "workflow",
  run(_event, { session }) {
    const closed = session.readableWork()?.closed;
    if (!closed || session.has(ANNOUNCED_OUTCOME, closed.id)) return;
    return import("./announce.ts").then(({ outcomeNews }) => outcomeNews(closed));
  },
};

export const obeyCycleCommand: Handler<"user-prompt-submit"> = {
  id: "obey-cycle-command",
  feature: "workflow",
  run(event, context) {
    const { verb, rest = "" } = context.chat ?? {};
    if (verb !== "orchestrate" && verb !== "accept") return;
    return import("./chat.ts").then((chat) => chat[verb](rest, event, context));
  },
};

export const endPause: Handler<"user-prompt-submit"> = {
  id: "end-pause",
  run(event, { session }) {
    if (!event.fromPerson || session.readableWork()?.paused === undefined) return;
    return session.updateWork((work) => work.paused = undefined);
  },
};

export const adoptApprovedPlan: Handler<"user-prompt-submit" | "post-tool-use"> = {
  id: "adopt-approved-plan",
  feature: "workflow",
  run(_event, context) {
    const text = context.approvedPlan();
    if (!text?.trim()) return;
    return import("./open.ts").then(({ adoptApproved }) => adoptApproved(text, context));
  },
};

export const enlistReviewer: Handler<"subagent-start"> = {
  id: "enlist-reviewer",
  feature: "workflow",
  actors: "child",
  run({ actor }, context) {
    const cycle = openCycle(context);
    if (actor.role !== "child" || cycle?.phase !== "audit") return;
    return import("./review.ts").then(({ enlist }) => enlist(actor, cycle, context));
  },
};

export const notePlanRead: Handler<"post-tool-use"> = {
  id: "note-plan-read",
  feature: "workflow",
  actors: "child",
  run(event, context) {
    const [{ actor }, cycle] = [event, openCycle(context)];
    if (actor.role !== "child" || cycle?.phase !== "audit") return;
    return import("./review.ts").then(({ noteRead }) => noteRead(event, actor, cycle, context));
  },
};

export const recordVerdict: Handler<"subagent-stop"> = {
  id: "record-verdict",
  feature: "workflow",
  actors: "child",
  run({ actor, report }, context) {
    const cycle = openCycle(context);
    if (actor.role !== "child" || !cycle) return;
    return import("./review.ts").then(({ record }) => record(report, actor, cycle, context));
  },
};

export const keepChildrenFromMoving: Handler<"pre-tool-use"> = {
  id: "keep-children-from-moving",
  actors: "child",
  run({ call }, context) {
    if (call.kind !== "shell" || !/belay/i.test(call.command)) return;
    return import("./children.ts").then(({ refuseChildMove }) => refuseChildMove(call.command, context));
  },
};

export const continueCycle: StopCheck = {
  id: "continue-cycle",
  feature: "workflow",
  findReason(event, context) {
    return openCycle(context) && import("./stop.ts").then(({ reasonForCycle }) => reasonForCycle(event, context));
  },
};

/** With no cycle or goal, a project that declares checks still gets them asked for, once a turn. */
export const askForChecksOnce: StopCheck = {
  id: "ask-for-checks-once",
  feature: "workflow",
  findReason(event, context) {
    const { session, settings } = context;
    if (!session.get(EDITED_THIS_TURN)) return;
    if (!settings.workflow.ask_for_checks || !Object.keys(settings.checks).length) return;
    const work = session.readableWork();
    if (!work || work.cycle || work.goal?.status === "active") return;
    return import("./stop.ts").then(({ reasonForChecks }) => reasonForChecks(event, context));
  },
};
