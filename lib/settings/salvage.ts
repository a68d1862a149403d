/** Checks a value against its schema, and keeps all of it that fits. */
import * as z from "zod/mini";

export type TomlTable = Record<string, unknown>;

/** One part of a settings file that is wrong. */
export interface SettingFault {
  /** The keys that lead to it. */
  path: string[];
  why: string;
  /** What Belay does about it, in words that follow "so". */
  effect: string;
  /** The key is one that this release does not know, as a newer one might write. */
  isUnknownKey?: boolean;
}

export interface Salvaged<Value> {
  /** Missing if nothing fits. */
  kept?: Value;
  faults: SettingFault[];
}

const EXPECTED: Record<string, string> = {
  string: "text in quotes",
  boolean: "true or false",
  array: "a list",
  object: "a table",
  record: "a table",
};

export function isTable(value: unknown): value is TomlTable {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function unknownKey(path: string[]): SettingFault {
  return { path, why: "no such setting", effect: "it is ignored", isUnknownKey: true };
}

/** Takes out of `value` each key or list entry that is wrong, until the rest fits. */
export function salvage<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): Salvaged<z.output<Schema>> {
  const faults: SettingFault[] = [];
  let rest = value;
  while (rest !== undefined) {
    const result = z.safeParse(schema, rest, { error: describe });
    if (result.success) return { kept: result.data, faults };
    const found = result.error.issues.flatMap(faultsOf);
    faults.push(...found);
    rest = without(rest, found.map(({ path }) => path));
  }
  return { faults };
}

function describe(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "invalid_type") return `expected ${EXPECTED[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `expected one of ${issue.values.join(", ")}`;
  return "not a valid value";
}

function faultsOf(issue: z.core.$ZodIssue): SettingFault[] {
  const path = issue.path.map(String);
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => unknownKey([...path, key]));
  return [{ path, why: issue.message, effect: "it is ignored" }];
}

/** `value` less what the paths lead to. A table that lacks a key which it needs goes as a whole. */
function without(value: unknown, paths: string[][]): unknown {
  if (!paths.length) return value;
  if (!isTable(value) && !Array.isArray(value)) return undefined;
  const pathsByKey = new Map<string, string[][]>();
  for (const [key, ...below] of paths) {
    if (key === undefined || !Object.hasOwn(value, key)) return undefined;
    const group = pathsByKey.get(key) ?? [];
    group.push(below);
    pathsByKey.set(key, group);
  }
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, without(inner, pathsByKey.get(key) ?? [])] as const)
    .filter(([, inner]) => inner !== undefined);
  if (!Array.isArray(value)) return Object.fromEntries(entries);
  return entries.length ? entries.map(([, inner]) => inner) : undefined;
}
