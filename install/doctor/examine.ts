import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName } from "../../lib/harness/names.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { readLedger } from "../footprint/ledger.ts";
import { installedSites, possibleSites, presentHarnesses, siteKey } from "../sites/sites.ts";
import { examineBorrowers } from "./borrowed.ts";
import { examineGit, examinePath, examineSettings } from "./machine.ts";
import { examineRegistration } from "./registered.ts";
import { type Diagnosis, type DoctorContext, fail, type Row, rowsOf, warn } from "./row.ts";
import { examineRecords } from "./seen.ts";
import { examineState } from "./state.ts";
import { examineTrust } from "./trusted.ts";

/** Every row, for the named harnesses or for all that are present. It changes nothing. */
export async function examine(context: DoctorContext, named?: HarnessName[]): Promise<Row[]> {
  const sites = sitesHere(context, named);
  const present = presentHarnesses(context.env);
  const harnesses = named ??
    HARNESS_NAMES.filter((name) => present.includes(name) || sites.some(({ harness }) => harness === name));
  // Leaving one harness out can be the user's choice; having Belay in none cannot be what they want.
  const absence = named || !sites.length ? fail : warn;
  const nowhere = fail("Belay is installed in no harness, and none was found", `Run: ${context.hint("install")}`);
  const groups = await Promise.all([
    ...harnesses.map((name) => examineHarness(name, sites.filter(({ harness }) => harness === name), absence, context)),
    rowsOf("registered", () => harnesses.length ? [] : [nowhere]),
    rowsOf("state", () => examineState(context)),
    rowsOf("settings", () => examineSettings(context)),
    rowsOf("git", () => examineGit(context)),
    rowsOf("PATH", () => examinePath(context)),
  ]);
  return groups.flat();
}

/** The installations that a session in this folder would use. */
export function sitesHere({ cwd, env }: DoctorContext, harnesses: readonly HarnessName[] = HARNESS_NAMES): Site[] {
  const installed = installedSites(recordedSites(env), cwd, env).map(siteKey);
  return [...new Set(harnesses)].flatMap((name) => possibleSites(name, cwd, env))
    .filter((site) => installed.includes(siteKey(site)));
}

function recordedSites(env: DoctorContext["env"]): Site[] {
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
  context: DoctorContext,
): Promise<Row[]> {
  const install = `Run: ${context.hint(`install --harness ${harness}`)}`;
  const rows = (check: string, examine: () => Diagnosis[] | Promise<Diagnosis[]>) => rowsOf(check, examine, harness);
  if (!sites.length) {
    return rows("registered", () => [absence(`Belay is not installed in ${HARNESS_TITLES[harness]}`, install)]);
  }
  const twice = warn(
    "Both you and this project register the hooks, which can fire twice",
    `Run: ${context.hint("doctor --fix")}`,
  );
  const groups = await Promise.all([
    ...sites.map((site) => rows("registered", () => examineRegistration(site, context))),
    rows("registered", () => sites.length > 1 ? [twice] : []),
    ...sites.map((site) => rows("trusted", () => examineTrust(site, context))),
    rows("seen running", () => examineRecords(harness, context)),
    rows("borrowed", () => examineBorrowers(harness, context)),
  ]);
  return groups.flat();
}
