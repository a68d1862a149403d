import { hasOpenWork } from "../../model/work.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import { roughEffects } from "../../runtime/rough_effects.ts";
import type { Verdict } from "../../runtime/verdict.ts";
import { HEIR_CURSOR, signature, WORK_CURSOR } from "./signature.ts";
import { triggerOf, TURN_MARK } from "./triggers.ts";

export const announceOpenWork: Handler<"session-start"> = {
  id: "announce-open-work",
  async run({ source }, context) {
    const work = context.session.readableWork();
    if (source === "compact" || !work || hasOpenWork(work)) return;
    return (await import("./announce.ts")).announceOffers(context);
  },
};

export const startFirstSnapshot: Handler<"session-start"> = {
  id: "start-first-snapshot",
  feature: "checkpoints",
  run: async ({ cwd }, context) => (await import("./take.ts")).prepareCheckpoints(cwd, context),
};

/** What holds a call that may destroy files, should its checkpoint fail or be late. */
const holds = new WeakMap<HookContext, Verdict>();

export const checkpointBeforeChange: Handler<"pre-tool-use"> = {
  id: "checkpoint-before-change",
  feature: "checkpoints",
  actors: "all",
  whenFailed: (context) => holds.get(context),
  run({ call }, context) {
    const isFirst = !context.session.record.turnMarks.includes(TURN_MARK);
    const mayNeedOne = call.kind === "shell" || call.kind === "patch" || (call.kind === "edit" && isFirst);
    if (!mayNeedOne || context.isRefused()) return;
    return roughEffects(call, context).then(async (effects) => {
      const trigger = triggerOf(call, effects, isFirst, context.env);
      if (!trigger) return;
      const { checkpointBeforeCall } = await import("./take.ts");
      return checkpointBeforeCall(trigger, context, (hold) => holds.set(context, hold));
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
    if (isDue || hasNews || work.requests.length > 0) {
      return import("./catch_up.ts").then(({ catchUp }) => catchUp(event, context));
    }
  },
};
