/** What a sandbox kept the CLI from writing to the home store waits here for the next hook. */
import { pushBounded } from "../base/lists.ts";
import type { Request } from "../model/work.ts";
import type { Session } from "./session.ts";

export function leaveRequest(session: Session, kind: string, detail: Request["detail"] = {}): Promise<void> {
  return session.updateWork((work) => pushBounded(work.requests, { kind, detail }, 20));
}

/** Removes and gives the requests of one kind, so that each is applied once. They are untrusted. */
export async function takeRequests(session: Session, kind: string): Promise<Request["detail"][]> {
  if (!session.readableWork()?.requests.some((request) => request.kind === kind)) return [];
  return await session.updateWork((work) => {
    const taken = work.requests.filter((request) => request.kind === kind);
    work.requests = work.requests.filter((request) => request.kind !== kind);
    return taken.map((request) => request.detail);
  });
}
