/** Matchers, tried as a harness tries them. */
import { RE2JS, RE2JSException } from "re2js";
import type { Contract, EventFacts } from "../../harness/contract.ts";

export type Matcher =
  | { kind: "everything" }
  | { kind: "names"; names: string[] }
  | { kind: "pattern"; test(subject: string): boolean }
  | { kind: "invalid" }
  /** Valid, and beyond what can be tried in linear time. */
  | { kind: "opaque" };

const LENGTH_LIMIT = 2000;

export function readMatcher(text: string | undefined, contract: Contract, facts: EventFacts): Matcher {
  if (!text || text === "*") return { kind: "everything" };
  if (text.length > LENGTH_LIMIT) return { kind: "opaque" };
  if (facts.exactMatcher) return { kind: "names", names: [text] };
  if (contract.nameList?.test(text)) return { kind: "names", names: text.split(/[|,]/).map((name) => name.trim()) };

  if (contract.lookAround && !isJavaScriptPattern(text)) return { kind: "invalid" };
  try {
    // The pattern is a stranger's, and a backtracking engine could spend years on one tool name.
    const pattern = RE2JS.compile(text);
    return { kind: "pattern", test: (subject) => pattern.matcher(subject).find() };
  } catch (error) {
    if (error instanceof RE2JSException) return { kind: contract.lookAround ? "opaque" : "invalid" };
    throw error;
  }
}

export function mayMatch(matcher: Matcher, subjects: readonly string[]): boolean {
  if (matcher.kind === "names") return matcher.names.some((name) => subjects.includes(name));
  return matcher.kind === "pattern" ? subjects.some(matcher.test) : matcher.kind !== "invalid";
}

export function toolsOf({ tools }: Contract): string[] {
  return [...tools.shell, ...tools.edit, ...tools.others];
}

function isJavaScriptPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}
