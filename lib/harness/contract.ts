/** What each harness does with a hook's registration and output, as data for the auditor and the doctor. */
import { loadByHarness } from "./harness.ts";
import type { HarnessName } from "./names.ts";
import type { HookRules } from "./parts/contract.ts";

export type { EventFacts, IgnoredShape } from "./parts/contract.ts";

export interface Contract extends HookRules {
  name: HarnessName;
  /** Its value for `COC_RUNTIME`. */
  runtimeName: string;
  /** The folder of its configs in a home. */
  folder: string;
  /** The same in a project. */
  folderInProject: string;
}

export const CONTRACTS: Record<HarnessName, Contract> = await loadByHarness(async (harness) => {
  const { contract } = await harness.loadContract();
  const { name, runtimeName, places: { folder, projectFolder = folder } } = harness;
  return { ...contract, name, runtimeName, folder, folderInProject: projectFolder };
});
