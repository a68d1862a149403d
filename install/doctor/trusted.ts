import { listed } from "../../lib/base/text.ts";
import { SETUPS, type Site, type TrustState } from "../../lib/harness/setup.ts";
import { Draft } from "../footprint/draft.ts";
import { trustHint } from "../sites/sites.ts";
import { trustStates } from "../sites/trust.ts";
import { obstacleResults } from "./registered.ts";
import { type Diagnosis, type DoctorContext, fail, withPass } from "./row.ts";

/** Whether the user has allowed the harness to run the hooks here. */
export function examineTrust(site: Site, context: DoctorContext): Diagnosis[] {
  const problems = [...entryProblems(site, context), ...obstacleResults(site, "trust", context)];
  return withPass(problems, SETUPS[site.harness].trustBasis(site));
}

function entryProblems(site: Site, { hint }: DoctorContext): Diagnosis[] {
  const trust = SETUPS[site.harness].hookTrust;
  if (!trust) return [];
  const entries = trustStates(site, new Draft());
  const approve = `Run: ${hint(trustHint(site))}`;
  if (!entries.length) return [fail("There is no entry to trust", approve)];
  const report = (wanted: TrustState, what: string, remedy: string) => {
    const events = entries.filter(({ state }) => state === wanted).map(({ event }) => event);
    if (!events.length) return [];
    return [fail(`${what} in ${trust.file(site)}, and so never run: ${listed(events, 3)}`, remedy)];
  };
  return [
    ...report("untrusted", "Untrusted", approve),
    ...report("modified", "Changed since they were trusted", approve),
    ...report("disabled", "Disabled", trust.howToEnable),
  ];
}
