import { maskSecrets } from "../base/secrets.ts";
import { oneLine, quoted } from "../base/text.ts";
import type { RunSummary } from "../model/history.ts";
import { addHistory } from "../model/work.ts";
import type { Session } from "../session/session.ts";
import type { CommandResult, Receipt } from "./receipts.ts";
import { testCounts } from "./results/failures.ts";

/** Every hook reads the history, so an entry stays small. */
const KEPT_FAILURES = 5;

/** Keeps a run of the checks in the history, which outlasts its receipt. */
export async function noteRun(session: Session, receipt: Receipt): Promise<void> {
  if (!session.readableWork()) return;
  const results = receipt.results.map(summaryOf);
  const outcomes = results.map(({ name, exitCode }) => `${quoted(name)} ${exitCode === 0 ? "passed" : "failed"}`);
  const detail = { kind: "checks", receipt: receipt.id, results } as const;
  await session.updateWork((work) => addHistory(work, "belay", `Ran the checks: ${outcomes.join(", ")}.`, detail));
}

function summaryOf({ name, exitCode, ms, tests }: CommandResult): RunSummary {
  const failed = tests?.failed.slice(0, KEPT_FAILURES).map(({ id }) => oneLine(maskSecrets(id), 120));
  return { name, exitCode, ms, tests: tests && testCounts(tests), failed };
}
