import { duration, listed, oneLine, plural } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import { HARNESS_TITLES, type HarnessName } from "../../lib/harness/names.ts";
import { recentSessions } from "../../lib/session/directory.ts";
import { type Invocation, invocations } from "../../lib/session/invocations.ts";
import { type Diagnosis, type DoctorContext, pass, warn } from "./row.ts";

export const RECENT_MS = 7 * 24 * 3_600_000;

/** Whether the harness has really run the hooks in this repository, going by the records that they leave. */
export function examineRecords(harness: HarnessName, { root, env }: DoctorContext): Diagnosis[] {
  const records = [...recentSessions(root, env)].filter(({ record }) => record.harness === harness)
    .flatMap(({ id }) => invocations(id, env).read().map((record) => ({ ...record, session: id })))
    .filter(({ at }) => at <= Date.now())
    .sort((a, b) => b.at - a.at);
  const newest = records[0]?.outcome === "off" ? undefined : records.find((record) => !whyNoEvidence(record));
  if (!newest) {
    const why = records[0] ? `the last record ${whyNoEvidence(records[0])}` : `no hook has left a record in ${root}`;
    return [warn(`unverified: ${why}`, `Start ${HARNESS_TITLES[harness]} here, send a prompt, and ask again.`)];
  }
  const latest = records.filter((record) => record.session === newest.session && !whyNoEvidence(record));
  const hooks = [...new Set(latest.map(({ hook }) => hook).reverse())];
  const failed = latest.filter(({ outcome }) => outcome === "failed");
  const seen = pass(`${listed(hooks, 4)}, last ${age(newest)} ago in session ${oneLine(newest.session)}`);
  if (!failed[0]) return [seen];
  const what = `${plural(failed.length, "run")} of that session had a failure, last: ${
    oneLine(failed[0].failures.join("; "))
  }`;
  return [seen, warn(what, "Remove its cause. Until then the hooks skip the handler that fails.")];
}

/** Why a record is no evidence that the hooks work now. */
function whyNoEvidence(record: Invocation): string | undefined {
  if (record.version !== VERSION) return `is from version ${oneLine(record.version)}`;
  if (Date.now() - record.at > RECENT_MS) return `is ${age(record)} old`;
  return record.outcome === "off" ? "shows Belay switched off" : undefined;
}

const age = ({ at }: Invocation) => duration(Date.now() - at);
