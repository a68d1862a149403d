import { digest } from "../base/digest.ts";
import { lstatOf } from "../base/files.ts";
import type { Event } from "../harness/event.ts";
import { hasOpenWork, type Work } from "../model/work.ts";
import type { Handler, HookContext, Reply } from "../runtime/hook.ts";
import type { Session } from "../session/session.ts";
import { triggerOf, TURN_MARK } from "./triggers.ts";

const WORK_CURSOR = "checkpointed-work";
const HEIR_CURSOR = "told:handed-to";

export const announceOpenWork: Handler<"session-start"> = {
  id: "announce-open-work",
  async run({ source }, context) {
    const work = context.session.readableWork();
    if (source === "compact" || !work || hasOpenWork(work)) return;
    return (await import("./announce.ts")).announceOffers(context);
  },
};

export const checkpointBeforeChange: Handler<"pre-tool-use"> = {
  id: "checkpoint-before-change",
  feature: "checkpoints",
  actors: "all",
  run({ call }, context) {
    const isFirst = !context.session.record.turnMarks.includes(TURN_MARK);
    const mayNeedOne = call.kind === "shell" || call.kind === "patch" || (call.kind === "edit" && isFirst);
    if (!mayNeedOne || context.isRefused()) return;
    return context.effects().then(async (effects) => {
      const trigger = triggerOf(call, effects, isFirst, context.env);
      return trigger && (await import("./take.ts")).checkpointBeforeCall(trigger, context);
    });
  },
};

export const checkpointBeforeCompaction: Handler<"pre-compact"> = {
  id: "checkpoint-before-compaction",
  feature: "checkpoints",
  run: async ({ cwd }, context) => (await import("./take.ts")).checkpointAt(cwd, "before compaction", context),
};

/** Checkpoints each change of the cycle, plan or goal, and does what a sandbox kept the CLI from doing. */
export const keepUpWithWork: Handler = {
  id: "keep-up-with-work",
  run(event, context) {
    const work = context.session.readableWork();
    if (!work) return;
    const isDue = context.settings.features.checkpoints &&
      signature(context.session, work) !== (context.session.record.cursors[WORK_CURSOR] ?? "");
    const hasNews = work.handedTo !== undefined && work.handedTo !== context.session.record.cursors[HEIR_CURSOR];
    if (isDue || hasNews || work.requests.length > 0) return catchUp(event, context);
  },
};

async function catchUp(event: Event, context: HookContext): Promise<Reply> {
  const { session, settings } = context;
  const { applyRequests, stageOf, tellFormerOwner } = await import("./catch_up.ts");
  const replies = [await tellFormerOwner(session, HEIR_CURSOR), ...await applyRequests(event.cwd, context)];
  const [before = ""] = (session.record.cursors[WORK_CURSOR] ?? "").split(" ");
  const now = signature(session, session.work());
  if (!settings.features.checkpoints || !await session.moveCursor(WORK_CURSOR, now) || !now) return replies;
  const why = stageOf(session.work(), now.startsWith(`${before} `));
  return [...replies, await (await import("./take.ts")).checkpointAt(event.cwd, why, context)];
}

/** The cycle's place, then a digest of the rest that a checkpoint should keep up with. Empty without any work. */
function signature(session: Session, { cycle, closed, goal, ledger }: Work): string {
  if (!cycle && !closed && !goal) return "";
  const names = cycle ? [`plans/${cycle.id}.md`, "receipts"] : [];
  const times = names.map((name) => lstatOf(`${session.project.root}/${name}`)?.mtime);
  const place = cycle ? `${cycle.id}:${cycle.moves}:${cycle.phase}` : closed?.id ?? "";
  return `${place} ${digest(JSON.stringify([goal, ledger.length, times]))}`;
}
