/** `@std/cli/parse-args`, over `minimist`. */
// @ts-types="@types/minimist"
import minimist from "minimist";

export interface ParseOptions {
  "--"?: boolean;
  alias?: Record<string, string | string[]>;
  boolean?: readonly string[];
  string?: readonly string[];
  default?: Record<string, unknown>;
  stopEarly?: boolean;
  unknown?: (arg: string) => boolean;
}

export interface Args {
  _: (string | number)[];
  "--"?: string[];
  [flag: string]: unknown;
}

export function parseArgs(args: readonly string[], options: ParseOptions = {}): Args {
  const strings = [...options.string ?? []];
  const parsed = minimist([...args], { ...options, boolean: [...options.boolean ?? []], string: strings });
  // Of a repeated option, `minimist` keeps every value and `@std/cli` the last.
  for (const name of strings) {
    if (name !== "_" && Array.isArray(parsed[name])) parsed[name] = parsed[name].at(-1);
  }
  return parsed;
}
