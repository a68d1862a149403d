import type { Halves } from "./halves.ts";
import { type TestSpan, testSpansOf } from "./inline_tests.ts";

interface Version {
  text: string;
  spans: TestSpan[];
}

/** `undefined` if neither version of the file holds a test. */
export function sourceHalves(path: string, beforeText: string, afterText: string): Halves | undefined {
  const beforeSpans = testSpansOf(path, beforeText);
  const afterSpans = testSpansOf(path, afterText);
  const testKeys = new Set([...beforeSpans, ...afterSpans].filter(({ isTest }) => isTest).map(({ key }) => key));
  if (!testKeys.size) return undefined;
  const before = { text: beforeText, spans: beforeSpans.filter(({ key }) => testKeys.has(key)) };
  const after = { text: afterText, spans: afterSpans.filter(({ key }) => testKeys.has(key)) };
  const unplaced = missingFrom(before, after).filter(({ isMovable }) => !isMovable || !beforeText);
  return {
    role: "test",
    source: { before: withoutTests(before), after: withoutTests(after) },
    checking: { before: testsOf(before), after: testsOf(after) },
    withOldChecking: withTestsOf(after, before),
    withOldSource: withTestsOf(before, after),
    isInseparable: unplaced.length > 0,
  };
}

/** The spans of `other` that have no counterpart in `version`. */
function missingFrom(version: Version, other: Version): TestSpan[] {
  return other.spans.filter((span) => !version.spans.some(({ key }) => key === span.key));
}

function replaceSpans({ text, spans }: Version, replacement: (span: TestSpan) => string): string {
  const parts = spans.map((span, index) => text.slice(spans[index - 1]?.to ?? 0, span.from) + replacement(span));
  return parts.join("") + text.slice(spans.at(-1)?.to ?? 0);
}

/** Blank lines are left out, as a new test brings some with it. */
function withoutTests(version: Version): string {
  return replaceSpans(version, () => "").replace(/^\s*\n/gm, "");
}

function testsOf({ text, spans }: Version): string {
  return spans.map(({ from, to }) => `${text.slice(from, to)}\n`).join("");
}

function withTestsOf(version: Version, other: Version): string {
  const swapped = replaceSpans(version, (span) => {
    const counterpart = other.spans.find(({ key }) => key === span.key);
    if (counterpart) return other.text.slice(counterpart.from, counterpart.to);
    // A docstring may be all the body that a function has, and a linter may insist on a doc comment.
    return span.key.startsWith("doc of ") ? version.text.slice(span.from, span.to) : "";
  });
  const appended = missingFrom(version, other).filter(({ isMovable }) => isMovable);
  if (!appended.length) return swapped === version.text ? swapped : `${swapped.trimEnd()}\n`;
  return `${swapped.trimEnd()}\n\n${appended.map(({ from, to }) => other.text.slice(from, to)).join("\n\n")}\n`;
}
