import type { Harness } from "./harness.ts";
import type { HarnessName } from "./names.ts";

const ADAPTERS: Record<HarnessName, () => Promise<{ adapter: Harness }>> = {
  claude: () => import("./claude/adapter.ts"),
  codex: () => import("./codex/adapter.ts"),
  gemini: () => import("./gemini/adapter.ts"),
};

/** Loads one adapter, so that a hook pays for no other. */
export async function loadHarness(name: HarnessName): Promise<Harness> {
  return (await ADAPTERS[name]()).adapter;
}
