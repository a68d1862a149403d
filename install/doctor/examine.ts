import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName } from "../../lib/harness/names.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { readLedger } from "../footprint/ledger.ts";
import { installedSites, presentHarnesses, projectSite, siteKey, userSite } from "../sites/sites.ts";
import { examineGit, examinePath, examineSettings } from "./machine.ts";
import { examineRegistration } from "./registered.ts";
import { type Diagnosis, fail, type Row, rowsOf, type Visit, warn } from "./row.ts";
import { examineRecords } from "./seen.ts";
import { examineState } from "./state.ts";
import { examineTrust } from "./trusted.ts";

/** Every row, for the named harnesses or for all that are present. It changes nothing. */
export async function examine(visit: Visit, named?: HarnessName[]): Promise<Row[]> {
  const sites = sitesHere(visit, named);
  const present = presentHarnesses(visit.env);
  const harnesses = named ??
    HARNESS_NAMES.filter((name) => present.includes(name) || sites.some(({ harness }) => harness === name));
  // Leaving one harness out can be the user's choice; having Belay in none cannot be what they want.
  const absence = named || !sites.length ? fail : warn;
  const nowhere = fail("Belay is installed in no harness, and none was found", `Run: ${visit.hint("install")}`);
  const groups = await Promise.all([
    ...harnesses.map((name) => examineHarness(name, sites.filter(({ harness }) => harness === name), absence, visit)),
    rowsOf("registered", () => harnesses.length ? [] : [nowhere]),
    rowsOf("state", () => examineState(visit)),
    rowsOf("settings", () => examineSettings(visit)),
    rowsOf("git", () => examineGit(visit)),
    rowsOf("PATH", () => examinePath(visit)),
  ]);
  return groups.flat();
}

/** The installations that a session in this folder would use. */
export function sitesHere({ cwd, env }: Visit, harnesses: readonly HarnessName[] = HARNESS_NAMES): Site[] {
  const installed = installedSites(recordedSites(env), cwd, env).map(siteKey);
  return [...new Set(harnesses)].flatMap((name) => [userSite(name, env), projectSite(name, cwd, env) ?? []].flat())
    .filter((site) => installed.includes(siteKey(site)));
}

function recordedSites(env: Visit["env"]): Site[] {
  try {
    return readLedger(env).sites;
  } catch (error) {
    // The state row reports it.
    if (error instanceof BelayError) return [];
    throw error;
  }
}

async function examineHarness(
  harness: HarnessName,
  sites: Site[],
  absence: (evidence: string, remedy: string) => Diagnosis,
  visit: Visit,
): Promise<Row[]> {
  const install = `Run: ${visit.hint(`install --harness ${harness}`)}`;
  const rows = (check: string, examine: () => Diagnosis[] | Promise<Diagnosis[]>) => rowsOf(check, examine, harness);
  if (!sites.length) {
    return rows("registered", () => [absence(`Belay is not installed in ${HARNESS_TITLES[harness]}`, install)]);
  }
  const twice = warn(
    "Both you and this project register the hooks, which can fire twice",
    `Run: ${visit.hint("doctor --fix")}`,
  );
  const groups = await Promise.all([
    ...sites.map((site) => rows("registered", () => examineRegistration(site, visit))),
    rows("registered", () => sites.length > 1 ? [twice] : []),
    ...sites.map((site) => rows("trusted", () => examineTrust(site, visit))),
    rows("seen running", () => examineRecords(harness, visit)),
  ]);
  return groups.flat();
}
