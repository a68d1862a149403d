/** Granting and withdrawing a repository's permit: a plan that can be shown, and its execution. */
import { dataFolder, type Env } from "../../lib/base/env.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { Footprint } from "../footprint/footprint.ts";
import { assertWritable } from "../footprint/writable.ts";
import { addPermit, type ProjectSite, removePermit } from "../sites/permits.ts";
import { siteKey } from "../sites/sites.ts";
import { withInstallLock } from "./installation.ts";

export interface PermitPlan {
  footprint: Footprint;
  /** The file with each harness's rules. There is none where it needs no permit, or had none to withdraw. */
  outcomes: { harness: HarnessName; path?: string }[];
}

export function planGrant(sites: ProjectSite[], env: Env): PermitPlan {
  const footprint = new Footprint(env);
  const outcomes = sites.map((site) => ({ harness: site.harness, path: addPermit(footprint, site, env) }));
  return { footprint, outcomes };
}

export function planWithdrawal(sites: ProjectSite[], env: Env): PermitPlan {
  const footprint = new Footprint(env);
  const keys = sites.map(siteKey);
  const permits = footprint.ledger.permits.filter(({ site }) => keys.includes(siteKey(site)));
  for (const permit of permits) removePermit(footprint, permit);
  return { footprint, outcomes: permits.map(({ site, file }) => ({ harness: site.harness, path: file.path })) };
}

/** Plans again under the lock, as a harness may have written its configuration while the user read the question. */
export function carryOut(plan: () => PermitPlan, env: Env): Promise<PermitPlan> {
  const writes = { configs: plan().footprint.touchedPaths(), folders: [dataFolder(env)] };
  assertWritable(writes, "Make these writable and try again, or leave a harness out with --harness.");
  return withInstallLock(env, () => {
    const current = plan();
    current.footprint.commit();
    return current;
  });
}
