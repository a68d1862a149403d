/** A manifest says both what the product is, such as its version, and how it is checked. */
import { parse as parseJsonc } from "@std/jsonc";
import { basename } from "@std/path/posix";
import { stringify } from "@std/toml";
import { tomlTable } from "../../base/toml.ts";
import type { Halves } from "./halves.ts";

type Table = Record<string, unknown>;

const DENO_KEYS = "tasks test lint fmt exclude workspace compilerOptions";

/** The keys that configure checks, by the manifest's name. A dot leads into a table. */
const CHECKING_KEYS = new Map(Object.entries({
  "package.json": "scripts config workspaces devDependencies wireit nx jest vitest mocha ava tap c8 nyc tsd babel " +
    "eslintConfig eslintIgnore xo standard prettier stylelint",
  "deno.json": DENO_KEYS,
  "deno.jsonc": DENO_KEYS,
  "composer.json": "scripts require-dev autoload-dev",
  "pyproject.toml": "dependency-groups tool.pytest tool.coverage tool.tox tool.mypy tool.pyright tool.basedpyright " +
    "tool.ty tool.ruff tool.pylint tool.flake8 tool.black tool.isort tool.bandit tool.poe tool.taskipy " +
    "tool.hatch.envs tool.pdm.scripts tool.poetry.group",
  "Cargo.toml": "test lints dev-dependencies profile.test package.autotests lib.test lib.doctest lib.harness " +
    "workspace.lints workspace.default-members",
}));

/** What only describes the project, so that no test could fail for it. */
const DESCRIPTIVE_KEYS =
  "description keywords license author authors contributors maintainers homepage repository bugs funding classifiers categories urls"
    .split(" ").flatMap((key) => [[key], ["project", key], ["package", key]]);

/** `undefined` for any other file, and for a manifest that cannot be read. */
export function manifestHalves(path: string, beforeText: string, afterText: string): Halves | undefined {
  const keys = CHECKING_KEYS.get(basename(path))?.split(" ").map((key) => key.split("."));
  const before = keys && tableIn(path, beforeText);
  const after = keys && tableIn(path, afterText);
  if (!keys || !before || !after) return undefined;
  const mix = (source: Table, checking: Table) =>
    keys.reduce((table, key) => withValueOf(table, checking, key), source);
  const comparable = (table: Table) => JSON.stringify(table, null, 1);
  const sourceOf = (table: Table) =>
    comparable(DESCRIPTIVE_KEYS.reduce((rest, key) => withValueOf(rest, {}, key), mix(table, {})));
  return {
    role: "configuration",
    source: { before: sourceOf(before), after: sourceOf(after) },
    checking: { before: comparable(mix({}, before)), after: comparable(mix({}, after)) },
    withOldChecking: written(path, mix(after, before), afterText),
    withOldSource: written(path, mix(before, after), afterText),
    isInseparable: false,
  };
}

/** The content of a TOML or JSON file. `undefined` if it is broken, which the tool that owns it will report. */
export function tableIn(path: string, text: string): Table | undefined {
  if (!text.trim()) return {};
  try {
    return asTable(path.endsWith(".toml") ? tomlTable(text) : parseJsonc(text.replace(/^\ufeff/, "")));
  } catch {
    return undefined;
  }
}

export function asTable(value: unknown): Table | undefined {
  return value && typeof value === "object" && !Array.isArray(value) ? value as Table : undefined;
}

function withValueOf(table: Table, donor: Table, [key = "", ...rest]: string[]): Table {
  const value = rest.length ? withValueOf(asTable(table[key]) ?? {}, asTable(donor[key]) ?? {}, rest) : donor[key];
  const result = { ...table, [key]: value };
  const isEmptied = rest.length > 0 && !Object.keys(value as Table).length;
  if (value === undefined || isEmptied) delete result[key];
  return result;
}

/** JSON keeps its indentation, as a check may be a formatter. */
function written(path: string, table: Table, model: string): string {
  if (path.endsWith(".toml")) return stringify(table);
  return `${JSON.stringify(table, null, /^[ \t]+/m.exec(model)?.[0] ?? 2)}\n`;
}
