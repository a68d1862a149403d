/** What each harness keeps of past work. */
import { loadByHarness } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { History } from "./parts/history.ts";

export type { HistoryFacts, Said } from "./parts/history.ts";

export const HISTORIES: Record<HarnessName, History> = await loadByHarness(async (harness) => {
  const { history } = await harness.loadHistory();
  return history;
});
