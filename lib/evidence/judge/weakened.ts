/** Assertions that were removed or loosened. No run shows those while the stricter ones would still pass. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { CodeToken } from "../findings/tokens.ts";
import { type Assertion, assertionsIn, plainTokensOf, shapeOf, type TestEdit, valuesOf } from "./assertions.ts";

interface Placed extends Assertion {
  path: string;
}

/** Pairing compares each assertion that went with each that came, so a huge rewrite is sampled. */
const MOST_COMPARED = 500;
/** Below this, a new assertion is about something else. */
const LEAST_LIKENESS = 0.3;

/** One finding for each file that lost an assertion. One that moved to another file, or was restyled, is not lost. */
export function weakenedAssertions(edits: TestEdit[]): WorkFinding[] {
  const before = edits.flatMap(({ path, before }) => placed(path, before));
  const after = edits.flatMap(({ path, after }) => placed(path, after));
  const went = without(before, after, shapeOf).slice(0, MOST_COMPARED);
  if (!went.length) return [];
  const came = without(after, before, shapeOf);
  const successors = pairUp(went, came);
  const lostValues = new Set(without(valuesIn(edits, "before"), valuesIn(edits, "after"), String));
  const takeValues = came.filter(({ tokens }) => !valuesOf(tokens).length);
  // One assertion in a loop or a helper can stand for many, whose values are now its arguments.
  const isParametrised = (old: Assertion) =>
    valuesOf(old.tokens).length > 0 && takeValues.some((next) => !isLooser(next, old, lostValues));

  const findings = new Map<string, WorkFinding>();
  for (const old of went) {
    const successor = successors.get(old);
    const isKept = successor ? !isLooser(successor, old, lostValues) : isParametrised(old);
    if (isKept || findings.has(old.path)) continue;
    const message = successor
      ? `The assertion ${quoted(old.source, 120)} became ${quoted(successor.source, 120)}.`
      : `The assertion ${quoted(old.source, 120)} was removed.`;
    findings.set(old.path, { kind: "tests-changed", path: old.path, message });
  }
  return [...findings.values()];
}

function placed(path: string, text = ""): Placed[] {
  return assertionsIn(path, text).map((assertion) => ({ ...assertion, path }));
}

function valuesIn(edits: TestEdit[], side: "before" | "after"): string[] {
  return edits.flatMap((edit) => valuesOf(plainTokensOf(edit.path, edit[side] ?? "")));
}

/** What is left of `items` when each of `others` has cancelled one that is like it. */
function without<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

/** Gives each assertion that went the one that most likely took its place. The most alike are paired first. */
function pairUp(went: Placed[], came: Placed[]): Map<Placed, Placed> {
  const candidates = came.slice(0, 2 * MOST_COMPARED);
  const pairs = went.flatMap((old) => candidates.map((next) => ({ old, next, score: likeness(old, next) })));
  const successors = new Map<Placed, Placed>();
  const taken = new Set<Placed>();
  const likely = pairs.filter(({ score }) => score >= LEAST_LIKENESS);
  for (const { old, next } of likely.sort((a, b) => b.score - a.score)) {
    if (successors.has(old) || taken.has(next)) continue;
    successors.set(old, next);
    taken.add(next);
  }
  return successors;
}

/** From 0 to 1. Values weigh more than names, which a rename changes. */
function likeness(a: Assertion, b: Assertion): number {
  const weight = (tokens: CodeToken[]) => tokens.length + 2 * valuesOf(tokens).length;
  const onlyInA = without(a.tokens, b.tokens, ({ text }) => text);
  const shared = weight(a.tokens) - weight(onlyInA);
  return 2 * shared / (weight(a.tokens) + weight(b.tokens));
}

/** `lostValues` are the literals that the tests now hold less often, so that a value which only moved is not missed. */
function isLooser(next: Assertion, old: Assertion, lostValues: Set<string>): boolean {
  const dropped = without(valuesOf(old.tokens), valuesOf(next.tokens), String);
  const droppedValue = dropped.some((value) => lostValues.has(value));
  const isCutShort = shapeOf(old).startsWith(`${shapeOf(next)} `);
  const hasNewWayOut = waysOut(next) > waysOut(old);
  const takesMoreErrors = takesAnyError(next) && !takesAnyError(old) && EXPECTS_ERROR.test(shapeOf(old));
  return droppedValue || isCutShort || hasNewWayOut || takesMoreErrors || (isExact(old) && !isExact(next));
}

const EXPECTS_ERROR = /(?:throw|raise|reject|expectException).* \w+(?:Error|Exception)\b/i;

function takesAnyError({ tokens }: Assertion): boolean {
  return tokens.some(({ text }) => /^(?:(?:Base)?Exception|(?:Standard)?Error|Throwable)$/.test(text));
}

const EXACT = /^(?:===?|is|toBe|(?:assert)?same|eql?)$|equal|_eq$|throw|raises|rejects/i;
const INEXACT = /^(?:not|toBe(?:Greater|Less)\w+|assert(?:Not|Almost|Greater|Less)\w*|not\w*Equal|approx|any\w*)$/;

function isExact({ tokens }: Assertion): boolean {
  const texts = tokens.filter(({ kind }) => kind !== "string").map(({ text }) => text);
  // In Go, `ok == false` says no more than `!ok`.
  if (isGoCondition(tokens) && /^(?:true|false)$/.test(texts.at(-1) ?? "")) return false;
  const comparesExactly = texts.some((text) => EXACT.test(text) || (isGoCondition(tokens) && text === "!="));
  return comparesExactly && !texts.some((text) => INEXACT.test(text));
}

/** Each `or` is another way to pass. Go states when to fail, so there it is `&&`. */
function waysOut({ tokens }: Assertion): number {
  const alternatives = isGoCondition(tokens) ? ["&&"] : ["||", "or"];
  return tokens.filter(({ text }) => alternatives.includes(text)).length;
}

function isGoCondition(tokens: CodeToken[]): boolean {
  return tokens[0]?.text === "if";
}
