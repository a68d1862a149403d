import { listed } from "../../lib/base/text.ts";
import { readConfig } from "../../lib/harness/config/file.ts";
import { REGISTRATIONS, type Site } from "../../lib/harness/registration.ts";
import { hooksFileOf } from "../entries.ts";
import { trustHint } from "../sites.ts";
import { type Standing, standings, trustFile } from "../trust.ts";
import { obstacleResults } from "./registered.ts";
import { fail, type Result, verdict, type Visit } from "./row.ts";

/** Whether the harness has the user's word to run the hooks here. */
export function examineTrust(site: Site, visit: Visit): Result[] {
  const { trustsByPosition, trustBasis } = REGISTRATIONS[site.harness];
  const problems = [...trustsByPosition ? hashProblems(site, visit) : [], ...obstacleResults(site, "trust", visit)];
  return verdict(problems, trustBasis(site));
}

function hashProblems(site: Site, { hint }: Visit): Result[] {
  const found = standings(site, readConfig(hooksFileOf(site).path), readConfig(trustFile(site)));
  const approve = `Run: ${hint(trustHint(site))}`;
  if (!found.length) return [fail("There is no entry to trust", approve)];
  const report = (standing: Standing, what: string, remedy: string) => {
    const events = found.filter((one) => one.standing === standing).map(({ event }) => event);
    return events.length ? [fail(`${what} in ${trustFile(site)}, and so never run: ${listed(events, 3)}`, remedy)] : [];
  };
  return [
    ...report("untrusted", "Untrusted", approve),
    ...report("modified", "Changed since they were trusted", approve),
    ...report("disabled", "Disabled", "Remove enabled = false from their [hooks.state] tables."),
  ];
}
