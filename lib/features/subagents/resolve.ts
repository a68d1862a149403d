import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { addHistory } from "../../model/work.ts";
import { type Child, unsettledChildren } from "../../session/children.ts";
import type { Session } from "../../session/session.ts";
import { examineReceipt, type Proof } from "./evidence.ts";
import { nameOf } from "./wording.ts";

export interface Resolution {
  settled: { child: Child; proof: Proof }[];
  unsettled: { child: Child; flaw: string }[];
}

/** Settles each unresolved subagent, or just the one with the id `only`, whose work the receipt vouches for. */
export async function resolveEvidence(session: Session, path: string, cwd: string, only?: string): Promise<Resolution> {
  const waiting = unsettledChildren(session, session.work()).filter(({ id }) => !only || id === only);
  if (!waiting.length) {
    throw new BelayError(`No subagent${only ? ` with the id ${quoted(only)}` : ""} has unresolved evidence.`);
  }
  const resolution: Resolution = { settled: [], unsettled: [] };
  for (const child of waiting) {
    const evidence = await examineReceipt(path, child, session, cwd);
    if ("flaw" in evidence) resolution.unsettled.push({ child, flaw: evidence.flaw });
    else resolution.settled.push({ child, proof: evidence });
  }
  await session.updateWork((work) => {
    for (const { child, proof: { receipt } } of resolution.settled) {
      work.resolved[child.id] = receipt.id;
      addHistory(work, "agent", `Settled the evidence of ${nameOf(child)} with receipt ${receipt.id}`);
    }
  });
  return resolution;
}
