/** An organisation's policy files, which outrank every setting of the user's. */
import type { Obstacle } from "../parts/setup.ts";
import { ConfigError } from "./file.ts";

/** `setting` is what the file says, as in "sets x". */
export function policyObstacle(path: string, setting: string): Obstacle {
  return {
    kind: "switch",
    isFatal: true,
    what: `The managed policy ${path} ${setting}, so none of Belay's hooks runs`,
    remedy: "Ask your administrator to lift that, or to register Belay's hooks in the policy.",
  };
}

/** What `find` finds. The user cannot mend a policy, so one that cannot be read is only a warning. */
export function inPolicies(find: () => Obstacle[]): Obstacle[] {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof ConfigError || error instanceof Deno.errors.PermissionDenied)) throw error;
    const what = `A managed policy may switch the hooks off, and cannot be read: ${error.message}`;
    return [{ kind: "switch", isFatal: false, what, remedy: "Tell your administrator." }];
  }
}
