/**
 * The shapes of stored files. Every hook checks one or more, and starting the smallest schema library would add an eighth
 * to its own work. What people type is checked by a library, which has better words for what is wrong.
 */

/** Gives the value without the fields that it does not know and with its defaults, or throws a `Mismatch`. */
export type Schema<T> = (value: unknown) => T;

export class Mismatch extends Error {
  constructor(readonly expected: string, readonly path: string[] = []) {
    super(`${path.join(".") || "the value"}: expected ${expected}`);
  }
}

export function checked<T>(expected: string, fits: (value: unknown) => boolean): Schema<T> {
  return (value) => {
    if (fits(value)) return value as T;
    throw new Mismatch(expected);
  };
}

function partOf<T>(whole: object, key: string | number, schema: Schema<T>): T {
  try {
    return schema((whole as Record<string, unknown>)[key]);
  } catch (error) {
    throw error instanceof Mismatch ? new Mismatch(error.expected, [`${key}`, ...error.path]) : error;
  }
}

export const text: Schema<string> = checked("text", (value) => typeof value === "string");
export const number: Schema<number> = checked("a number", (value) => typeof value === "number");
export const boolean: Schema<boolean> = checked("true or false", (value) => typeof value === "boolean");
export const anyObject: Schema<object> = checked(
  "an object",
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
);
const anyArray = checked<unknown[]>("a list", Array.isArray);

export function oneOf<const T extends string>(options: readonly T[]): Schema<T> {
  return checked(options.join(" or "), (value) => options.includes(value as T));
}

export function matching(pattern: RegExp): Schema<string> {
  return checked(`text like ${pattern}`, (value) => pattern.test(text(value)));
}

export function array<T>(item: Schema<T>): Schema<T[]> {
  return (value) => anyArray(value).map((_, index, all) => partOf(all, index, item));
}

export function pair<A, B>(first: Schema<A>, second: Schema<B>): Schema<[A, B]> {
  return (value) => [partOf(anyArray(value), 0, first), partOf(anyArray(value), 1, second)];
}

export function object<T extends object>(fields: { [Key in keyof T]: Schema<T[Key]> }): Schema<T> {
  return (value) => {
    const whole = anyObject(value);
    const known = {} as T;
    for (const key in fields) {
      const field = partOf(whole, key, fields[key]);
      if (field !== undefined) known[key] = field;
    }
    return known;
  };
}

// Stored files may leave out the fields below, so that a later release can add one without a migration.

export function optional<T>(schema: Schema<T>): Schema<T | undefined> {
  return (value) => value === undefined ? value : schema(value);
}

/** `absent` is read in place of a field that is left out. */
export function orElse<T>(schema: Schema<T>, absent: unknown): Schema<T> {
  return (value = absent) => schema(value);
}

export function list<T>(item: Schema<T>): Schema<T[]> {
  return orElse(array(item), []);
}

export function table<T>(entry: Schema<T>): Schema<Record<string, T>> {
  return (value = {}) =>
    Object.fromEntries(Object.keys(anyObject(value)).map((key) => [key, partOf(value as object, key, entry)]));
}

export const maybeText: Schema<string | undefined> = optional(text);
export const maybeNumber: Schema<number | undefined> = optional(number);
export const count: Schema<number> = orElse(number, 0);
export const flag: Schema<boolean> = orElse(boolean, false);

/** The checked value, or `undefined` for one that does not fit. */
export function ifFitting<T>(schema: Schema<T>, value: unknown): T | undefined {
  try {
    return schema(value);
  } catch (error) {
    if (error instanceof Mismatch) return undefined;
    throw error;
  }
}

/** Appends to a list that keeps only its newest `limit` items. */
export function pushBounded<T>(items: T[], item: T, limit: number): void {
  items.push(item);
  if (items.length > limit) items.splice(0, items.length - limit);
}
