import { BelayError } from "../base/errors.ts";
import { lstatOf, readText, replaceFile } from "../base/files.ts";
import { withLock } from "../lock.ts";
import { planName } from "../state/names.ts";
import type { Session } from "./session.ts";

const PLAN_LIMIT = 1024 * 1024;

export function planPath(session: Session, cycle: string): string {
  return session.project.path(planName(cycle));
}

export function readPlan(session: Session, cycle: string): string {
  const path = planPath(session, cycle);
  if ((lstatOf(path)?.size ?? 0) > PLAN_LIMIT) throw new BelayError(`${path} is larger than 1 MiB. Shorten the plan.`);
  return readText(path) ?? "";
}

export async function writePlan(session: Session, cycle: string, text: string): Promise<void> {
  if (text.length > PLAN_LIMIT) throw new BelayError("The plan is larger than 1 MiB. Shorten it.");
  session.project.makeFolder("plans");
  await withLock(
    session.project.path("plans/.lock"),
    () => replaceFile(planPath(session, cycle), text, { mode: 0o644 }),
  );
}
