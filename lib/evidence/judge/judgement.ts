/** What the judge concluded about a change. The CLI stores it, so that hooks can read it without running anything. */
import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import { WORK_KINDS, type WorkFinding, workFindingSchema, type WorkKind } from "../../model/findings.ts";
import { Document, type Format } from "../../state/document.ts";
import { folderKey } from "../../state/keys.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import type { TreeEvidence } from "../evidence.ts";
import type { Tree } from "../tree.ts";

const judgementSchema = () =>
  z.object({
    /** The hash of the source that was judged. */
    source: z.string(),
    kind: z.enum(WORK_KINDS),
    findings: z.array(workFindingSchema()),
    /** The tests, or without per-test results the checks, that fail and are not known to have failed on the baseline. */
    newFailures: z.array(z.string()),
    /** Sentences for the closing line: what shows that the change works, and what Belay could not look at. */
    notes: z.array(z.string()),
    /** How many tests ran, if any check gave per-test results. */
    testCount: z.optional(z.number()),
  });

export type Judgement = z.infer<ReturnType<typeof judgementSchema>>;

const judgementsSchema = () =>
  z.object({
    judgements: z._default(
      z.array(z.object({ key: z.string(), at: z.optional(z.number()), judgement: judgementSchema() })),
      [],
    ),
  });

const JUDGEMENTS: Format<z.infer<ReturnType<typeof judgementsSchema>>> = { version: 1, schema: judgementsSchema };

/** A cycle, a goal and some subagents can each have a baseline of their own in one tree. */
const KEPT_JUDGEMENTS = 20;

function judgementsDocument({ store, root }: Tree) {
  return new Document(store, `judgements/${folderKey(root)}${DOCUMENT_ENDING}`, JUDGEMENTS);
}

/** A judgement holds for as long as the source, the baseline and what the checks say stay the same. */
async function presentKey(evidence: TreeEvidence, baseline: object, kind: WorkKind): Promise<string> {
  const { source, checks } = await evidence.status();
  const outcomes = checks.map(({ command, state, exitCode }) => [command, state, exitCode]);
  const baselineFields = Object.entries(baseline).filter(([, value]) => value !== undefined).sort();
  return digest(JSON.stringify([source, outcomes, baselineFields, kind]));
}

/** The judgement of the present source, if the CLI has made one. It runs nothing. */
export async function storedJudgement(
  evidence: TreeEvidence,
  baseline: object,
  kind: WorkKind,
): Promise<Judgement | undefined> {
  const { judgements } = judgementsDocument(evidence.tree).readOrEmpty();
  if (!judgements.length) return undefined;
  const key = await presentKey(evidence, baseline, kind);
  return judgements.find((stored) => stored.key === key)?.judgement;
}

/** The kept judgements that were made in this tree after `time`, whatever their source and baseline. */
export function judgementsSince(tree: Tree, time: number): Judgement[] {
  const { judgements } = judgementsDocument(tree).readOrEmpty();
  return judgements.filter(({ at = 0 }) => at >= time).map(({ judgement }) => judgement);
}

export async function storeJudgement(evidence: TreeEvidence, baseline: object, judgement: Judgement): Promise<void> {
  const key = await presentKey(evidence, baseline, judgement.kind);
  await judgementsDocument(evidence.tree).update((record) => {
    const others = record.judgements.filter((stored) => stored.key !== key);
    record.judgements = [...others, { key, at: Date.now(), judgement }].slice(-KEPT_JUDGEMENTS);
  });
}

/** What a finding is settled by name as. Messages hold no time or count of runs, so judging again gives the same key. */
export function findingKey({ kind, path, message }: WorkFinding): string {
  return digest(JSON.stringify([kind, path ?? "", message]));
}
