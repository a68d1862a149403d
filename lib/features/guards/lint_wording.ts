export type LintKind = keyof typeof LINT_WORDS;

/** What each pattern is called, and what a reviewer should decide about it. */
export const LINT_WORDS = {
  conflict: { what: "a conflict marker", question: "Is a merge conflict left unresolved?" },
  debugger: { what: "a debugger statement", question: "Is the breakpoint meant to ship?" },
  any: { what: "a cast to any", question: "Does the cast to any hide a real type error?" },
  eval: { what: "a bare eval", question: "Can input that is not trusted reach the eval?" },
  focused: { what: "a focused test", question: "Does the focused test keep the others from running?" },
  skipped: { what: "a skipped test", question: "Was the test skipped to hide a failure?" },
};
