import { basename } from "@std/path/posix";
import { folderFrom } from "../../base/env.ts";
import type { Frame } from "./frame.ts";
import { ARGUMENTS, EXPORTED, type Value } from "./scope.ts";
import { SOME_NUMBER, UNKNOWN } from "./unknown.ts";

/** Variables whose exact value makes no difference to what a command does to files. */
const STAND_INS: Record<string, string> = { $: SOME_NUMBER, RANDOM: SOME_NUMBER, SHELL: "/bin/sh" };

/**
 * Whether a variable says where a program keeps its files, as `HOME`, `XDG_STATE_HOME` and each harness's own do.
 * The agent's shell shares these with the hook. Any other variable may differ there, and so is unknown.
 */
export function namesFolder(name: string): boolean {
  return /(?:^|_)HOME$|_CONFIG_DIR$|^XDG_\w+_DIR$/.test(name);
}

/** `undefined` for a variable that neither the command nor the environment tells us about. */
export function lookUp(name: string, { scope, analysis }: Frame): Value | undefined {
  if (/^[1-9]\d*$/.test(name)) return argumentAt(Number(name), scope.get(ARGUMENTS));
  const own = scope.get(name === "*" ? ARGUMENTS : name);
  if (own) return own;
  const standIn = Object.hasOwn(STAND_INS, name) ? STAND_INS[name] : undefined;
  if (standIn) {
    analysis.guessing = true;
    return [standIn];
  }
  if (name === "USER" || name === "LOGNAME") return analysis.disk.home ? [basename(analysis.disk.home)] : undefined;
  const folder = namesFolder(name) ? folderFrom(analysis.env, name) : undefined;
  return folder === undefined ? undefined : [folder];
}

export function textOf(name: string, frame: Frame): string {
  const value = lookUp(name, frame);
  return value ? value[0] ?? "" : UNKNOWN;
}

function argumentAt(position: number, all: Value | undefined): Value | undefined {
  // An unknown word may have been any number of words.
  return !all || (position > all.length && all.includes(UNKNOWN)) ? undefined : all.slice(position - 1, position);
}

export function assign(name: string, value: Value, frame: Frame): void {
  if (frame.conditions > 0) frame.analysis.guessing = true;
  frame.scope.set(name, value);
  if (namesFolder(name)) markExported(name, frame);
}

export function markExported(name: string, { scope, analysis }: Frame): void {
  const names = scope.get(EXPORTED) ?? [];
  analysis.budget.spend(names.length);
  if (!names.includes(name)) scope.set(EXPORTED, [...names, name]);
}

/** Makes a variable's next value last only until the function returns. */
export function markLocal(name: string, { scope, call }: Frame): void {
  if (call && !call.hidden.has(name)) call.hidden.set(name, scope.get(name));
}

export function exportedVariables(frame: Frame): Map<string, string> {
  const names = frame.scope.get(EXPORTED) ?? [];
  frame.analysis.budget.spend(names.length);
  return new Map(names.map((name) => [name, textOf(name, frame)]));
}
