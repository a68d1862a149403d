/** Assertions that are still written down, and can no longer fail their test. No run shows that while they hold. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { assertionsIn, shapeOf, type TestEdit } from "./assertions.ts";
import { type Block, blocksAround } from "./blocks.ts";

interface Standing {
  path: string;
  source: string;
  /** What keeps it from counting, as the end of a sentence. */
  bypass?: string;
}

const CONDITION = /^(?:if|unless)\b/;
const SWALLOWS = /^with .*\b(?:suppress|AssertionError)\b/;
const FUNCTION = /^(?:(?:pub|public|private|async) )*(?:def|func|fn|function|void|fun) (\w+)/;
const TEST_NAME = /^(?:test|Test|Example|Fuzz|Benchmark|main$)/;

export function bypassedAssertions(edits: TestEdit[]): WorkFinding[] {
  const before = standingsByShape(edits, "before");
  const findings = new Map<string, WorkFinding>();
  for (const [shape, now] of standingsByShape(edits, "after")) {
    const old = before.get(shape) ?? [];
    const bypassed = now.filter(({ bypass }) => bypass);
    const countedBefore = old.filter(({ bypass }) => !bypass).length;
    const countsLess = now.length - bypassed.length < countedBefore;
    if (!countsLess || bypassed.length <= old.length - countedBefore) continue;
    const { path, source, bypass } = bypassed[0]!;
    const message = `The assertion ${quoted(source, 120)} now stands ${bypass}.`;
    if (!findings.has(path)) findings.set(path, { kind: "tests-changed", path, message });
  }
  return [...findings.values()];
}

function standingsByShape(edits: TestEdit[], side: "before" | "after"): Map<string, Standing[]> {
  const words = Map.groupBy(edits.flatMap((edit) => edit[side]?.match(/\w+/g) ?? []), String);
  const isCalled = (name: string) => (words.get(name)?.length ?? 0) > 1;
  const standings = edits.flatMap(({ path, [side]: text = "" }) => {
    const blocks = blocksAround(path, text);
    return assertionsIn(path, text).map((assertion) => {
      const start = assertion.tokens[0]!.from;
      const bypass = blocks.get(start)?.map((block) => bypassBy(block, start, isCalled)).find(Boolean);
      return { path, source: assertion.source, shape: shapeOf(assertion), bypass };
    });
  });
  return Map.groupBy(standings, ({ shape }) => shape);
}

function bypassBy(block: Block, position: number, isCalled: (name: string) => boolean): string | undefined {
  const { head, isCaught, hasElse, isAnnotated, leftAt = Infinity } = block;
  if (leftAt < position) return "after an early exit";
  if (isCaught || SWALLOWS.test(head)) return "where its failure is caught";
  if (CONDITION.test(head) && !hasElse) return "under a condition";
  const name = FUNCTION.exec(head)?.[1];
  if (name && !TEST_NAME.test(name) && !isAnnotated && !isCalled(name)) return "in a function that nothing runs";
}
