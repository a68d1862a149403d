/** A rule as a user writes it under `[[rules]]`. */
import * as z from "zod/mini";
import { HARNESS_NAMES } from "../harness/names.ts";
import { isTable, salvage, type Salvaged, type SettingFault } from "./salvage.ts";
import { oneOf, optionalKeys } from "./section.ts";

/** Weakest first. */
export const LEVELS = ["off", "advisory", "halt-and-report", "block"] as const;

export type Level = typeof LEVELS[number];

/** A sample call: a shell command, a written file, a patch, or a tool by name. */
export type SampleCall = z.output<ReturnType<typeof sampleSchema>>;

type WrittenRule = z.output<ReturnType<typeof ruleSchema>>;

/** All the conditions that a rule gives must hold. Within a list any entry will do, but `args` needs each. */
export type CustomRule = WrittenRule & { id: string; severity: Level };

const RULE_ID = /^[\w.-]{1,60}$/;
const DEFAULT_LEVEL = "halt-and-report";

function textSchema() {
  return z.string().check(z.minLength(1, "expected some text"), z.maxLength(1000, "is over 1,000 characters"));
}

function sampleSchema() {
  return z.union([
    z.string(),
    z.strictObject({ path: textSchema(), text: z.optional(z.string()) }),
    z.strictObject({ patch: z.string() }),
    z.strictObject({ tool: textSchema(), input: z.optional(z.looseObject({})) }),
  ], "expected a command, { path, text }, { patch } or { tool, input }");
}

export function ruleSchema() {
  const text = textSchema();
  const words = oneOrMore(text);
  const samples = oneOrMore(sampleSchema());
  return optionalKeys({
    id: z.string().check(z.regex(RULE_ID, "expected letters, digits and dashes")),
    severity: oneOf(LEVELS),
    why: text,
    next: text,
    program: words,
    args: words,
    writes: words,
    deletes: words,
    tool: words,
    regex: text.check(z.refine(isRe2, "is not a valid RE2 pattern (no look-around or backreferences)")),
    question: text,
    harness: oneOrMore(oneOf(HARNESS_NAMES)),
    file_types: words,
    fixtures: optionalKeys({ clean: samples, flagged: samples, unknown: samples }),
  });
}

function oneOrMore<Item extends z.ZodMiniType>(item: Item) {
  const asList = z.transform((value): unknown => Array.isArray(value) ? value : [value]);
  return z.pipe(asList, z.array(item).check(z.minLength(1, "expected at least one")));
}

/** A rule with a mistake stays in force without that part, as long as something is left for it to match. */
export function readRules(value: unknown): Salvaged<CustomRule[]> {
  const schema = ruleSchema();
  const kept: CustomRule[] = [];
  const faults: SettingFault[] = [];
  const usedIds = new Set<string>();
  for (const [index, table] of [value].flat().entries()) {
    const { kept: written, faults: own } = salvage(schema, table);
    const report: Report = (key, why, effect) => own.push({ path: key ? [key] : [], why, effect });
    const spareId = `rule-${index + 1}`;
    if (written) {
      const id = chooseId(written.id, spareId, usedIds, report);
      const rule = mendRule({ severity: DEFAULT_LEVEL, ...written, id }, report);
      usedIds.add(id);
      if (rule) kept.push(rule);
    }
    const name = isTable(table) && typeof table.id === "string" ? table.id : spareId;
    for (const fault of own) faults.push({ ...fault, path: [name, ...fault.path] });
  }
  return { kept, faults };
}

type Report = (key: keyof CustomRule | undefined, why: string, effect: string) => void;

function chooseId(id: string | undefined, spareId: string, usedIds: Set<string>, report: Report): string {
  const effect = `the rule goes by ${spareId}`;
  if (id === undefined) report(undefined, "a rule needs an id", effect);
  else if (usedIds.has(id)) report("id", "is used twice", effect);
  else return id;
  return spareId;
}

/** Mends the keys that are wrong only beside each other. */
function mendRule(rule: CustomRule, report: Report): CustomRule | undefined {
  if (!(rule.program ?? rule.writes ?? rule.deletes ?? rule.tool ?? rule.regex)) {
    report(undefined, "a rule needs program, writes, deletes, tool or regex", "this one is ignored");
    return undefined;
  }
  if (rule.args && !rule.program) report("args", "needs a program", "it is ignored");
  if (rule.regex && !rule.question) {
    report(undefined, "a regex rule needs a question for the reviewer", "its findings ask none");
  }
  if (rule.regex && rule.severity === "block") {
    report("severity", "a regex rule cannot block, as it only matches text", `it is ${DEFAULT_LEVEL}`);
    return { ...rule, severity: DEFAULT_LEVEL };
  }
  return rule;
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
