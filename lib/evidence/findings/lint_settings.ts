/** What the settings of a linter, a type checker or a coverage tool switch off, in JSON, TOML, YAML, INI or JavaScript. */
import { basename } from "@std/path/posix";
import { tableIn } from "./manifest_halves.ts";
import type { Suppression } from "./pragmas.ts";

export interface LintSettings {
  switchedOff: Suppression[];
  /** The rules and options that are switched on, as they are written, by name. */
  switchedOn: Map<string, string>;
  /** The least coverage that passes, by the setting's place. */
  thresholds: Map<string, number>;
}

interface Setting {
  /** The keys that lead to it, outermost first. */
  keys: string[];
  value: string;
}

const TOOL =
  /lint|ruff|flake8|mypy|pyright|[tj]sconfig|compilerOptions|biome|golangci|staticcheck|rubocop|clippy|clang-tidy|phpstan|psalm|detekt|analysis_options|bandit|coverage|\b(?:nyc|c8)|\bxo\b/i;
/** A command such as `"lint": "…"` holds no settings, and a workflow is no tool's own. */
const ELSEWHERE = /^\.github\/|^\.gitlab-ci|\.sh$|pre-commit/;
const NO_SETTINGS = /^(?:scripts|tasks|wireit|devDependencies|dev-dependencies|dependency-groups|globals|env)$/;

const LIST_OF_EXCEPTIONS =
  /^(?:extend[-_])?(?:(?:global|per[-_]file)[-_]?)?(?:ignores?|exclude|exclusions|disabled?|omit|skips?)(?:[-_]?(?:patterns|errors|error_code|rules|lines|also|dirs|files|paths))?$|IgnorePatterns$/i;
const LIST_OF_RULES = /^(?:extend[-_])?(?:select|enable)$/;
const STRICTNESS =
  /^(?:strict|noImplicit|noUnused|noUnchecked|noFallthrough|exactOptional|check|disallow_|warn_|report[A-Z]|enabled$|recommended$)/i;
const LENIENCE = /^(?:ignore_|allow_untyped|allowUn|noCheck$|suppress|disable-all$)/;
const THRESHOLD = /^(?:fail[-_]under|lines|branches|functions|statements)$/;

export function lintSettingsIn(path: string, text: string): LintSettings {
  const found: LintSettings = { switchedOff: [], switchedOn: new Map(), thresholds: new Map() };
  if (ELSEWHERE.test(path)) return found;
  for (const setting of settingsIn(path, text)) {
    const isOfTool = [basename(path), ...setting.keys].some((name) => TOOL.test(name));
    if (isOfTool && !setting.keys.some((key) => NO_SETTINGS.test(key))) note(setting, found);
  }
  return found;
}

function note({ keys, value }: Setting, { switchedOff, switchedOn, thresholds }: LintSettings): void {
  const key = keys.findLast((name) => name !== "level") ?? "";
  const exceptions = keys.find((name) => LIST_OF_EXCEPTIONS.test(name));
  const isRule = keys.slice(0, -1).some((name) => /^(?:rules|lints)$/.test(name));
  const text = `${key}: ${value}`;
  const isOff = (isRule && /^(?:off|0|allow|warn)$/.test(value)) ||
    (STRICTNESS.test(key) && /^(?:false|none|off)$/i.test(value)) ||
    (LENIENCE.test(key) && /^true$/i.test(value));
  if (isOff) switchedOff.push({ form: value.toLowerCase().replace(/^0$/, "off"), rules: [key], text });
  else if (exceptions) switchedOff.push({ form: "ignore", rules: [value], text: `${exceptions}: ${value}` });
  else if (LIST_OF_RULES.test(key)) switchedOn.set(value, text);
  else if (isRule && /^(?:error|deny|forbid)$/.test(value)) switchedOn.set(key, text);
  else if (STRICTNESS.test(key) && /^true$/i.test(value)) switchedOn.set(key, text);
  else if (THRESHOLD.test(key)) thresholds.set(keys.join("."), Number(value));
}

function settingsIn(path: string, text: string): Setting[] {
  if (path.endsWith("ignore")) {
    const patterns = text.split("\n").map((line) => line.trim()).filter((line) => /^[^#!]/.test(line));
    return patterns.map((value) => ({ keys: ["ignore"], value }));
  }
  const table = tableIn(text.trimStart().startsWith("{") ? ".json" : path, text);
  return table ? settingsOfValue(table, []) : settingsOfLines(text);
}

function settingsOfValue(value: unknown, keys: string[]): Setting[] {
  if (Array.isArray(value)) return value.flatMap((item) => settingsOfValue(item, keys));
  if (typeof value !== "object" || value === null) return [{ keys, value: String(value) }];
  return Object.entries(value).flatMap(([key, inner]) => settingsOfValue(inner, [...keys, key]));
}

const SECTION = /^\[([\w.:* -]+)\]\s*$/;
const KEY_OR_VALUE = /(?:"([^"]*)"|'([^']*)'|([\w@*./-]+))(\s*[:=(])?/g;

/** For the formats that Belay has no reader of. A line belongs to the keys of the less indented lines above it. */
function settingsOfLines(text: string): Setting[] {
  const settings: Setting[] = [];
  let section: string[] = [];
  let parents: { indentation: number; keys: string[] }[] = [];
  for (const written of text.split("\n")) {
    const line = written.replace(/(?:^|\s)(?:#|\/\/|\/\* ).*/, "").replace(/^(\s*)- /, "$1  ");
    if (!line.trim()) continue;
    const header = SECTION.exec(line)?.[1];
    if (header) {
      section = [header];
      continue;
    }
    const indentation = line.search(/\S/);
    parents = parents.filter((parent) => parent.indentation < indentation);
    const outer = [...section, ...parents.flatMap(({ keys }) => keys)];
    const keys: string[] = [];
    for (const [, double, single, bare, opens] of line.matchAll(KEY_OR_VALUE)) {
      const word = double ?? single ?? bare ?? "";
      if (opens) keys.push(word);
      else settings.push({ keys: [...outer, ...keys], value: word });
    }
    parents.push({ indentation, keys });
  }
  return settings;
}
