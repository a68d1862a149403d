/** How Belay is installed into each harness. */
import { loadByHarness } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { HookEntry, Setup, SiteFolders, Subscription } from "./parts/setup.ts";
import { textAt } from "./payload.ts";

export type * from "./parts/setup.ts";

/** One installation: for all of a user's sessions in a harness, or for those in one project. */
export interface Site extends SiteFolders {
  harness: HarnessName;
}

export const SETUPS: Record<HarnessName, Setup> = await loadByHarness(async (harness) => {
  const { setup } = await harness.loadSetup();
  return setup;
});

/** Whether an entry stands for this subscription. Those of one event differ in their condition. */
export function servesSubscription(
  entry: HookEntry,
  { event, condition }: Subscription,
  harness: HarnessName,
): boolean {
  const stated = textAt(entry.handler, "if");
  const isOurs = SETUPS[harness].subscriptions.some((one) => one.event === event && one.condition === stated);
  return entry.event === event && condition === (isOurs ? stated : undefined);
}

export function matcherOf({ tools, matcher }: Subscription): string | undefined {
  return tools ? `^(${tools.join("|")})$` : matcher;
}
