/** A rule as a user writes it under `[[rules]]`. */
import * as v from "valibot";
import { HARNESS_NAMES, type HarnessName } from "../../harness/names.ts";

/** Weakest first. */
export const LEVELS = ["off", "advisory", "halt-and-report", "block"] as const;

export type Level = typeof LEVELS[number];

/** A sample call: a shell command, a written file, a patch, or a tool by name. */
export type SampleCall =
  | string
  | { path: string; text?: string }
  | { patch: string }
  | { tool: string; input?: Record<string, unknown> };

/** All the conditions that a rule gives must hold. Within a list any entry will do, but `args` needs each. */
export interface CustomRule {
  id: string;
  severity: Level;
  why?: string;
  next?: string;
  program?: string[];
  args?: string[];
  writes?: string[];
  deletes?: string[];
  tool?: string[];
  regex?: string;
  question?: string;
  harness?: HarnessName[];
  file_types?: string[];
  fixtures?: { clean?: SampleCall[]; flagged?: SampleCall[]; unknown?: SampleCall[] };
}

export function customRuleSchema(takenIds: string[]): v.GenericSchema<unknown, CustomRule> {
  const text = v.pipe(v.string(), v.nonEmpty("expected some text"), v.maxLength(1000, "is over 1,000 characters"));
  const words = oneOrMore(text);
  const samples = oneOrMore(v.union([
    v.string(),
    v.strictObject({ path: text, text: v.optional(v.string()) }),
    v.strictObject({ patch: v.string() }),
    v.strictObject({ tool: text, input: v.optional(v.looseObject({})) }),
  ], "expected a command, { path, text }, { patch } or { tool, input }"));
  return v.pipe(
    v.strictObject({
      id: v.pipe(
        v.string(),
        v.regex(/^[\w.-]{1,60}$/, "expected letters, digits and dashes"),
        v.check((id) => !takenIds.includes(id), "is a built-in rule: change it under [guards.severity]"),
      ),
      severity: v.optional(v.picklist(LEVELS), "halt-and-report"),
      why: v.optional(text),
      next: v.optional(text),
      program: words,
      args: words,
      writes: words,
      deletes: words,
      tool: words,
      regex: v.optional(v.pipe(text, v.check(isRe2, "is not a valid RE2 pattern (no look-around or backreferences)"))),
      question: v.optional(text),
      harness: oneOrMore(v.picklist(HARNESS_NAMES)),
      file_types: words,
      fixtures: v.optional(v.strictObject({ clean: samples, flagged: samples, unknown: samples })),
    }),
    v.check(
      (rule) => Boolean(rule.program ?? rule.writes ?? rule.deletes ?? rule.tool ?? rule.regex),
      "a rule needs program, writes, deletes, tool or regex",
    ),
    v.check((rule) => !rule.args || Boolean(rule.program), "args needs a program"),
    v.check(
      (rule) => !rule.regex || rule.severity !== "block",
      'a regex rule cannot block, as it only matches text; use "halt-and-report" or "advisory"',
    ),
    v.check((rule) => !rule.regex || Boolean(rule.question), "a regex rule needs a question for the reviewer"),
  );
}

function oneOrMore<T>(item: v.GenericSchema<unknown, T>): v.OptionalSchema<v.GenericSchema<unknown, T[]>, undefined> {
  const asList = v.transform((value: unknown) => Array.isArray(value) ? value : [value]);
  return v.optional(v.pipe(v.unknown(), asList, v.array(item), v.nonEmpty("expected at least one")));
}

/** A check of syntax that spares every hook loading the RE2 engine. Compiling a pattern does not run it. */
function isRe2(pattern: string): boolean {
  const tokens: string[] = pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[=!]/g) ?? [];
  if (tokens.some((token) => /^(?:\\[1-9]|\()/.test(token))) return false;
  try {
    new RegExp(pattern.replace(/\(\?[imsU-]+\)/g, "").replace(/\(\?(?:[imsU-]+:|P<\w+>)/g, "("));
    return true;
  } catch {
    return false;
  }
}
