/** Format 1 stored no baseline, so a cycle that was open during the upgrade gets one when it is first judged. */
import { Vault } from "../../checkpoint/vault.ts";
import { baselineFromCheckpoint } from "../../evidence/baseline/from_checkpoint.ts";
import { evidenceFor, type EvidenceReader } from "../../evidence/evidence.ts";
import { takeStartingPoint } from "../../evidence/work/starting_point.ts";
import type { Cycle } from "../../model/cycle.ts";
import type { StartingPoint } from "../../model/starting_point.ts";

/** The checkpoints are only read here. */
const NO_LIMITS = { maxAgeMs: Infinity, maxStoreBytes: Infinity, maxFileBytes: Infinity };

export async function withStartingPoint(reader: EvidenceReader, cycle: Cycle): Promise<Cycle> {
  if (cycle.start) return cycle;
  const start = await recoverStartingPoint(reader, cycle);
  await reader.session.updateWork((work) => {
    if (work.cycle?.id === cycle.id) work.cycle.start = start;
  });
  return { ...cycle, start };
}

async function recoverStartingPoint(reader: EvidenceReader, cycle: Cycle): Promise<StartingPoint> {
  const { root, commit, base } = cycle;
  const evidence = evidenceFor(reader, root);
  const { changedScripts } = await evidence.checks();
  const vault = new Vault(root, reader.session.env, NO_LIMITS);
  const baseline = await baselineFromCheckpoint(evidence.tree, vault, cycle);
  if (baseline) return { baseline, root, commit, source: base, changedScripts };
  return { ...await takeStartingPoint(evidence), isLate: true };
}
