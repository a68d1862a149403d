import type { Env } from "../base/env.ts";
import type { ShellFacts } from "./definition.ts";
import { HARNESSES } from "./harness.ts";
import type { HarnessName } from "./names.ts";

/** A harness whose shell this process runs in, going by the variables that it sets. */
export interface ShellIdentity extends ShellFacts {
  harness: HarnessName;
}

/** Several can apply at once, when one harness was started from another's shell. */
export function shellIdentities(env: Env): ShellIdentity[] {
  return Object.values(HARNESSES).flatMap((harness) => {
    const facts = harness.readShell(env);
    return facts ? [{ harness: harness.name, ...facts }] : [];
  });
}
