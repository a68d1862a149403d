import * as z from "zod/mini";
import { salvage, type Salvaged } from "./salvage.ts";

/** One top-level key of `belay.toml`: what a file may say, and how the user's and the project's files combine. */
export interface Section<InFile, Resolved> {
  /** What the key may hold. It is built on demand, as most files leave most keys out. */
  schema(): z.ZodMiniType;
  /** Checks the key's value, and keeps all of it that fits. */
  read(value: unknown): Salvaged<InFile>;
  resolve(user: InFile | undefined, project: InFile | undefined, trust: Trust): Resolved;
}

export interface Trust {
  /** The user's file lets a project's file weaken the guards. */
  projectMayWeaken: boolean;
  /** Reports something in the project's file that was not applied. */
  ignore(key: string): void;
}

/** A section whose values take no more care than their schema gives, and which so needs no `read`. */
interface PlainSection<InFile, Resolved> extends Pick<Section<InFile, Resolved>, "resolve"> {
  schema(): z.ZodMiniType<InFile>;
}

export function defineSection<InFile, Resolved>(section: PlainSection<InFile, Resolved>): Section<InFile, Resolved> {
  return { ...section, read: (value) => salvage(section.schema(), value) };
}

/** A section that reads its values in its own way. Its `schema` is for editors alone. */
export function defineCustomSection<InFile, Resolved>(section: Section<InFile, Resolved>): Section<InFile, Resolved> {
  return section;
}

export function positiveInteger() {
  const message = "expected a whole number above 0";
  return z.int(message).check(z.positive(message));
}

/** One of some lower-case words, typed in any case. */
export function oneOf<const Words extends readonly string[]>(words: Words) {
  const lowerCased = z.transform((value): unknown => typeof value === "string" ? value.toLowerCase() : value);
  return z.pipe(lowerCased, z.enum(words));
}

/** A table in which every key may be left out. */
export function optionalKeys<Shape extends z.core.$ZodShape>(shape: Shape) {
  return z.partial(z.strictObject(shape));
}

/** A table that may have any of `keys`, each with the same kind of value. */
export function tableOf<Key extends string, Value extends z.ZodMiniType>(keys: readonly Key[], value: Value) {
  const shape = Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;
  return optionalKeys(shape);
}
