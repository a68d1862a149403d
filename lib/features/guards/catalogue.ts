/** Every rule, with the severity that the settings give it. Only here are the settings and the built-in rules both known. */
import { oneLine, withoutTags } from "../../base/text.ts";
import type { Settings } from "../../settings/load.ts";
import { type Level, LEVELS } from "../../settings/rule.ts";
import { compileRule } from "./custom/compile.ts";
import { BUILT_IN_RULES, PACKS } from "./packs/mod.ts";
import type { Rule } from "./rule.ts";

const FILES = ["user", "project"] as const;

export interface CatalogueEntry {
  rule: Rule;
  level: Level;
  source: "built-in" | typeof FILES[number];
}

export interface RuleCatalogue {
  /** The rules that are off are among them. */
  entries: CatalogueEntry[];
  /** The mistakes in what the settings say about built-in rules. */
  problems: string[];
  /** The keys of the project's file that would weaken a rule without the user's leave. */
  ignored: string[];
}

const MAX_PROBLEMS = 10;

export function catalogueOf(settings: Settings): RuleCatalogue {
  const entries = BUILT_IN_RULES.map((rule): CatalogueEntry => ({ rule, level: rule.severity, source: "built-in" }));
  const catalogue: RuleCatalogue = { entries, problems: [], ignored: [] };
  applySeverities(catalogue, settings);
  addOwnRules(catalogue, settings);
  return catalogue;
}

/** The rules that are not off, each with the severity that the settings give it. */
export function activeRules(settings: Settings): Rule[] {
  const { entries } = catalogueOf(settings);
  return entries.flatMap(({ rule, level }) => level === "off" ? [] : { ...rule, severity: level });
}

/** Every mistake in the settings and every key that is ignored, those about built-in rules included. */
export function settingsFaults(settings: Settings): Pick<Settings, "problems" | "ignored"> {
  const { problems, ignored } = catalogueOf(settings);
  return { problems: [...settings.problems, ...problems], ignored: [...ignored, ...settings.ignored] };
}

function applySeverities(catalogue: RuleCatalogue, { guards }: Settings): void {
  for (const file of FILES) {
    const mayWeaken = file === "user" || guards.project_may_weaken;
    const wanted = new Map(Object.entries(guards.severity[file]));
    for (const [name, level] of wanted) {
      const key = `guards.severity.${name}`;
      const pack = Object.hasOwn(PACKS, name) ? PACKS[name] : undefined;
      const named = catalogue.entries.filter(({ rule }) => pack ? pack.includes(rule) : rule.id === name);
      const able = named.filter(({ rule }) => level !== "block" || !rule.matchesText);
      if (!named.length) report(catalogue, file, key, "no built-in rule has this id, so it is ignored");
      else if (!able.length) report(catalogue, file, key, "this rule matches text and cannot block, so it is ignored");
      // A rule's own key outranks its pack's.
      const entries = able.filter(({ rule }) => !pack || !wanted.has(rule.id));
      const allowed = entries.filter((entry) => mayWeaken || LEVELS.indexOf(level) >= LEVELS.indexOf(entry.level));
      if (allowed.length < entries.length) catalogue.ignored.push(key);
      for (const entry of allowed) entry.level = level;
    }
  }
}

function addOwnRules(catalogue: RuleCatalogue, { rules }: Settings): void {
  const spent = { user: 0, project: 0 };
  for (const file of FILES) {
    for (const [index, own] of rules.filter(({ source }) => source === file).entries()) {
      const isTaken = BUILT_IN_RULES.some(({ id }) => id === own.id);
      const id = isTaken ? `rule-${index + 1}` : own.id;
      if (isTaken) {
        const why = `is a built-in rule (see [guards.severity]), so the rule goes by ${id}`;
        report(catalogue, file, `rules.${own.id}.id`, why);
      }
      catalogue.entries.push({ rule: compileRule({ ...own, id }, spent), level: own.severity, source: file });
    }
  }
}

function report({ problems }: RuleCatalogue, file: typeof FILES[number], key: string, why: string): void {
  if (problems.length >= MAX_PROBLEMS) return;
  problems.push(`The ${file}'s belay.toml: ${withoutTags(oneLine(key, 100))}: ${why}`);
}
