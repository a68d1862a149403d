/** How Belay is installed into each harness. */
import { loadByHarness } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { Setup, SiteFolders, Subscription } from "./parts/setup.ts";

export type * from "./parts/setup.ts";

/** One installation: for all of a user's sessions in a harness, or for those in one project. */
export interface Site extends SiteFolders {
  harness: HarnessName;
}

export const SETUPS: Record<HarnessName, Setup> = await loadByHarness(async (harness) => {
  const { setup } = await harness.loadSetup();
  return setup;
});

export function matcherOf({ tools, matcher }: Subscription): string | undefined {
  return tools ? `^(${tools.join("|")})$` : matcher;
}
