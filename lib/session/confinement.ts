import type { Env } from "../base/env.ts";
import { isWriteDenied } from "../base/errors.ts";
import type { Harness } from "../harness/harness.ts";
import { homeStore } from "../state/store.ts";

/** If this process is in a sandbox that keeps even the hooks from the home store: what that costs, and what to change. */
export function whyConfined(harness: Harness, env: Env): string | undefined {
  const remedy = harness.sandboxRemedy?.(env);
  if (!remedy || !isStoreDenied(env)) return undefined;
  return `${harness.title}'s sandbox keeps Belay's hooks from writing ${
    homeStore(env).root
  }. The guards work, but no ` +
    `cycle, goal, checkpoint or \`belay allow\` can, as their records are kept there. ${remedy}`;
}

function isStoreDenied(env: Env): boolean {
  try {
    Deno.removeSync(Deno.makeTempFileSync({ dir: homeStore(env).makeFolder("sessions") }));
    return false;
  } catch (error) {
    // Any other failure is reported by the write that meets it.
    return isWriteDenied(error);
  }
}
