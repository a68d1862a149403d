/** What the translation of a shell script knows at one place in it. */
import type { ParsedScript } from "unbash";

/** Where text goes: to the harness by one of the two streams, or to a file, a pipe or a variable. */
export type Sink = "stdout" | "stderr" | "elsewhere";

export interface ShellScope {
  /** The mark that ties what follows to the line at this offset. */
  markAt(offset: number): string;
  /** The variables that the script sets, and the functions that it defines, anywhere. */
  variables: Set<string>;
  functions: Set<string>;
  /** After a `shift`, `$1` is no longer the first argument. */
  shifts: boolean;
  inFunction: boolean;
  /** `exit` ends only the subshell. */
  inSubshell: boolean;
  stdout: Sink;
  stderr: Sink;
  /** The value of `$(…)`. */
  captured(script: ParsedScript | undefined, scope: ShellScope): string;
}

/** The name of a shell variable in the translation, which no word of JavaScript's has. */
export function variableName(name: string): string {
  return `$$${name}`;
}

export function functionName(name: string): string {
  return `${name.replace(/\W/g, "_").replace(/^\d/, "_$&")}$`;
}
