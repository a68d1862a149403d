/** `deno task schema`: writes the JSON Schema of `belay.toml`, from the schemas that Belay reads it with. */
import { join } from "@std/path/posix";
import * as z from "zod/mini";
import { optionalKeys } from "../../lib/settings/section.ts";
import { SECTIONS } from "../../lib/settings/sections.ts";
import { REPOSITORY } from "./tools.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

export const SCHEMA_FILE = join(REPOSITORY, "docs/belay.schema.json");

export function settingsSchema(): JsonSchema {
  const sections = Object.entries(SECTIONS).map(([key, section]) => [key, section.schema()]);
  // TOML editors read no later draft.
  const options = { target: "draft-7", override: allowSingleItem } as const;
  const schema: JsonSchema = z.toJSONSchema(optionalKeys(Object.fromEntries(sections)), options);
  for (const [key, description] of documentedKeys()) {
    for (const part of partsAt(schema, key.split("."))) part.description = description;
  }
  return { title: "belay.toml", ...schema };
}

/** A list behind a transformation is one that may be written as its only item. */
function allowSingleItem({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  if (zodSchema._zod.def.type !== "pipe" || jsonSchema.type !== "array") return;
  const list = { ...jsonSchema };
  for (const key of Object.keys(list)) delete jsonSchema[key];
  jsonSchema.anyOf = [list.items as JsonSchema, list];
}

/** The first and last cell of each row in the manual's tables: a key, and what it means. */
function documentedKeys(): [key: string, meaning: string][] {
  const manual = Deno.readTextFileSync(join(REPOSITORY, "docs/settings.md"));
  const rows = manual.matchAll(/^\| `\[*([\w.<>]+)\]*` .*\| (.+?) +\|$/gm);
  return [...rows].map(([, key = "", meaning = ""]) => [key, meaning.replace(/\[(.+?)\]\(.+?\)/g, "$1")]);
}

/** The schemas that a documented key stands for. A name such as `<role>` stands for every key of its table. */
function partsAt(schema: JsonSchema, [name, ...rest]: string[]): JsonSchema[] {
  if (name === undefined) return [schema];
  const { properties = {}, additionalProperties } = schema;
  const inner = name.startsWith("<") ? [...Object.values(properties), additionalProperties] : [properties[name]];
  return inner.flatMap((part) => typeof part === "object" ? partsAt(part, rest) : []);
}

if (import.meta.main) Deno.writeTextFileSync(SCHEMA_FILE, JSON.stringify(settingsSchema(), null, 2));
