/** Which tool calls deserve a checkpoint first. */
import type { Env } from "../../base/env.ts";
import { lstatOf } from "../../base/files.ts";
import type { ToolCall } from "../../harness/event.ts";
import { belayCalls } from "../../shell/belay_calls.ts";
import type { Effects } from "../../shell/effects.ts";
import { mayChangeFiles } from "../../shell/harmless.ts";

export interface ChangingCall {
  /** A `destruction` is checkpointed each time, and a mere `change` if it is the first of its turn. */
  kind: "change" | "destruction";
  written: string[];
  deleted: string[];
  /** Those two, and the command's folders too where it may change more than these. */
  paths: string[];
  /** The call may destroy files that it does not name. */
  hasUnknownTargets: boolean;
  command?: string;
}

/** A command of Belay's that needs a checkpoint, and cannot write one itself if it runs in a sandbox. */
export interface OwnCommand {
  kind: "save" | "restore" | "undo";
  paths: string[];
  words: string[];
}

export type Trigger = ChangingCall | OwnCommand;

export function changeOf(call: ToolCall, effects: Effects, env: Env): ChangingCall | undefined {
  const written = effects.writes.map(({ path }) => path).filter((path) => !path.startsWith("/dev/"));
  const command = call.kind === "shell" ? call.command : undefined;
  const deleted = effects.deletes.map(({ path }) => path);
  const destroyed = command === undefined ? deleted : [...deleted, ...written.filter(hasContent)];
  const targets = targetsOf({ written, deleted });
  const paths = command === undefined && !effects.mayDestroy ? targets : [...foldersOf(call, effects), ...targets];
  if (destroyed.length > 0 || effects.mayDestroy) {
    const hasUnknownTargets = effects.mayDestroy || destroyed.some(isPattern);
    return { kind: "destruction", written, deleted, paths, hasUnknownTargets, command };
  }
  if (mayChangeFiles(effects, env)) {
    return { kind: "change", written, deleted, paths, hasUnknownTargets: false, command };
  }
}

export function targetsOf({ written, deleted }: Pick<ChangingCall, "written" | "deleted">): string[] {
  return [...deleted, ...written];
}

export function ownCommandOf(call: ToolCall, effects: Effects, env: Env): OwnCommand | undefined {
  const paths = foldersOf(call, effects);
  for (const { words: [command, kind, ...words], asksForHelp } of belayCalls(effects, env)) {
    if (asksForHelp) continue;
    if (command === "undo") return { kind: command, paths, words };
    if (command === "checkpoint" && (kind === "save" || kind === "restore")) return { kind, paths, words };
  }
}

function foldersOf(call: ToolCall, { runs }: Effects): string[] {
  return [call.cwd, ...runs.flatMap(({ cwd }) => cwd ?? [])];
}

function isPattern(path: string): boolean {
  return /[*?[]/.test(path) && !hasContent(path);
}

export function hasContent(path: string): boolean {
  try {
    return (lstatOf(path)?.size ?? 0) > 0;
  } catch {
    // What Belay cannot look at, it cannot save.
    return false;
  }
}
