/** Runs of a check that the agent made itself, as hooks saw them. They leave no receipt, so no gate counts them. */
import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import { type Check, commandLine } from "../../model/pins.ts";
import type { Session } from "../../session/session.ts";
import { readState, type SessionState, writeState } from "../../session/state.ts";

export const ownRunSchema = () =>
  z.object({
    /** The `checkKey` of its check. */
    check: z.string(),
    /** The hash of the files that the check depends on, which was the same before and after. */
    source: z.string(),
    passed: z.boolean(),
  });

export type OwnRun = z.infer<ReturnType<typeof ownRunSchema>>;

/** The latest run of each check. */
const OWN_RUNS: SessionState<OwnRun[]> = {
  name: "turn.own-runs",
  lasts: "session",
  schema: () => z.array(ownRunSchema()),
};

/** A digest, as a command may hold a secret. */
export function checkKey(root: string, check: Check): string {
  return digest(JSON.stringify([root, commandLine(check)]));
}

export function latestOwnRun(session: Session, root: string, check: Check): OwnRun | undefined {
  const key = checkKey(root, check);
  return session.get(OWN_RUNS)?.find((run) => run.check === key);
}

export function keepOwnRuns(session: Session, runs: OwnRun[]): Promise<unknown> {
  return session.update((record) => {
    const others = readState(record, OWN_RUNS)?.filter((known) => !runs.some(({ check }) => check === known.check));
    writeState(record, OWN_RUNS, [...others ?? [], ...runs]);
  });
}
