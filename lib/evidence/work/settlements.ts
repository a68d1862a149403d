/** Whose word has settled which finding. It is in the home store, as only a hook may add to it. */
import * as z from "zod/mini";
import { pushBounded } from "../../base/lists.ts";
import type { ChangeFacts } from "../../model/change.ts";
import { canSettle, type Settler, type WorkFinding } from "../../model/findings.ts";
import { repositoryDocument } from "../../session/directory.ts";
import type { Session } from "../../session/session.ts";
import type { Format } from "../../state/document.ts";
import { findingKey } from "../judge/judgement.ts";

const settlementSchema = () =>
  z.object({
    /** The id of the cycle or goal. */
    work: z.string(),
    by: z.enum(["reviewer", "user"]),
    verdict: z.enum(["PASS", "FAIL"]),
    /** The hash of the source that the word was about. Any edit voids it. */
    source: z.string(),
    /** The keys of the findings that it answers. */
    findings: z.array(z.string()),
  });

export type Settlement = z.infer<ReturnType<typeof settlementSchema>>;

const SETTLEMENTS: Format<{ settlements: Settlement[] }> = {
  version: 1,
  schema: () => z.object({ settlements: z._default(z.array(settlementSchema()), []) }),
};

function settlementsDocument({ record, env }: Session) {
  return repositoryDocument(record.launchFolder, env, "settlements.json", SETTLEMENTS);
}

export function addSettlement(session: Session, settlement: Settlement): Promise<void> {
  return settlementsDocument(session).update(({ settlements }) => pushBounded(settlements, settlement, 200));
}

/** Sorts findings about `source` into open and settled. A FAIL clings to the source, so a second reviewer cannot lift it. */
export function applySettlements(
  session: Session,
  work: string,
  source: string,
  findings: WorkFinding[],
): Pick<ChangeFacts, "open" | "settled" | "review"> {
  const about = settlementsDocument(session).readOrEmpty().settlements.filter((word) => word.source === source);
  const hasFailed = about.some(({ verdict }) => verdict === "FAIL");
  const standing = about.filter((word) => word.work === work && (word.by === "user" || !hasFailed));
  const settlerOf = (finding: WorkFinding): Settler | undefined =>
    standing.find(({ by, findings }) => canSettle(by, finding) && findings.includes(findingKey(finding)))?.by;

  const sorted: Pick<ChangeFacts, "open" | "settled"> = { open: [], settled: [] };
  for (const finding of findings) {
    const by = settlerOf(finding);
    if (by) sorted.settled.push({ ...finding, by });
    else sorted.open.push(finding);
  }
  if (hasFailed) return { ...sorted, review: "failed" };
  return { ...sorted, review: standing.some(({ by }) => by === "reviewer") ? "passed" : "wanted" };
}
