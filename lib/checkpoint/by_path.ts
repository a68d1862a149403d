import * as z from "zod/mini";

/** An object whose keys are paths, empty if absent. `z.record` would drop a file that is named `__proto__`. */
export function byPath<Value>(value: z.ZodMiniType<Value>) {
  const object = z.custom<object>((input) => typeof input === "object" && input !== null && !Array.isArray(input));
  const toEntries = z.transform((input: object): unknown => Object.entries(input));
  const entries = z.pipe(z.pipe(object, toEntries), z.array(z.tuple([z.string(), value])));
  const toObject = z.transform((pairs: z.infer<typeof entries>) => Object.fromEntries(pairs) as Record<string, Value>);
  return z._default(z.pipe(entries, toObject), {});
}
