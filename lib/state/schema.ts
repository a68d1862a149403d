/** Fields that stored files may leave out, so that a later release can add one without a migration. */
import * as v from "valibot";

export function list<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  return v.optional(v.array(item), () => []);
}

export function table<T>(value: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, Record<string, T>> {
  return v.optional(v.record(v.string(), value), () => ({}));
}

export const text: v.GenericSchema<unknown, string> = v.string();
export const maybeText = v.optional(v.string());
export const maybeNumber = v.optional(v.number());
export const count: v.GenericSchema<unknown, number> = v.optional(v.number(), 0);
export const flag: v.GenericSchema<unknown, boolean> = v.optional(v.boolean(), false);

/** Appends to a list that keeps only its newest `limit` items. */
export function pushBounded<T>(items: T[], item: T, limit: number): void {
  items.push(item);
  if (items.length > limit) items.splice(0, items.length - limit);
}
