import { BelayError } from "../../base/errors.ts";
import { HARNESSES } from "../../harness/harness.ts";
import type { Session } from "../../session/session.ts";
import { mayStall } from "./wording.ts";

/** A warning if the harness, as it is configured, asks before the commands that a goal needs. */
export async function stallWarning(session: Session, belay: string): Promise<string | undefined> {
  const harness = HARNESSES[session.record.harness];
  const { setup } = await harness.loadSetup();
  const site = { config: setup.userFolder(session.env), project: session.root() };
  try {
    if (setup.repositoryRules?.allowChecks(site) ?? true) return undefined;
  } catch (error) {
    // A harness takes no rule from a file that does not parse.
    if (!(error instanceof BelayError)) throw error;
  }
  return mayStall(harness.title, belay);
}
