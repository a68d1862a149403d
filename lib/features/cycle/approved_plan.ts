/** Plans that the user approved in the harness's own plan mode. */
import * as z from "zod/mini";
import { isPlanning } from "../../model/cycle.ts";
import { parsePlan } from "../../model/plan.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { readPlan, writePlan } from "../../session/plans.ts";
import type { Session } from "../../session/session.ts";
import type { Format } from "../../state/document.ts";
import { adoptPlan } from "./scaffold.ts";

const APPROVED_PLAN: Format<{ text?: string; at: number }> = {
  version: 1,
  schema: () => z.object({ text: z.optional(z.string()), at: z._default(z.number(), 0) }),
};

const approvedPlan = (session: Session) => session.document("approved_plan.json", APPROVED_PLAN);

/** Makes an approved plan the open cycle's, or keeps it for the next cycle. */
export const adoptApprovedPlan: Handler<"user-prompt-submit" | "post-tool-use"> = {
  id: "adopt-approved-plan",
  feature: "workflow",
  async run(_event, context) {
    const text = context.approvedPlan();
    if (!text?.trim()) return;
    const { session } = context;
    const { cycle } = session.work();
    if (!cycle) {
      await approvedPlan(session).update((kept) => Object.assign(kept, { text, at: Date.now() }));
      return;
    }
    // A plan that is being carried out stays: plan mode then serves some part of it.
    if (!isPlanning(cycle.phase) && parsePlan(readPlan(session, cycle.id)).steps.length) return;
    await writePlan(session, cycle.id, adoptPlan(text));
    return inform(`The plan that the user approved is now the cycle's plan. Run \`${context.belay} status\`.`);
  },
};

/** The plan that the user approved since the last cycle closed. */
export function unusedApprovedPlan(session: Session): string | undefined {
  const { text, at } = approvedPlan(session).readOrEmpty();
  return text && at > (session.work().closed?.at ?? 0) ? adoptPlan(text) : undefined;
}
