/** Which tool calls deserve a checkpoint first. */
import type { Env } from "../../base/env.ts";
import { lstatOf } from "../../base/files.ts";
import type { ToolCall } from "../../harness/event.ts";
import { type BelayCall, belayCalls } from "../../shell/belay_calls.ts";
import type { Effects } from "../../shell/effects.ts";

export type Trigger =
  | { kind: "first-edit"; paths: string[] }
  /** `paths` holds the `targets`, and the command's folders too where it has further targets that are unknown. */
  | { kind: "destruction"; paths: string[]; targets: string[]; hasUnknownTargets: boolean; command?: string }
  /** The command cannot write the checkpoint itself if it runs in a sandbox. */
  | { kind: "save" | "restore"; paths: string[]; words: string[] };

export function triggerOf(call: ToolCall, effects: Effects, isFirstEdit: boolean, env: Env): Trigger | undefined {
  const written = effects.writes.map(({ path }) => path).filter((path) => !path.startsWith("/dev/"));
  const command = call.kind === "shell" ? call.command : undefined;
  const folders = [call.cwd, ...effects.runs.flatMap(({ cwd }) => cwd ?? [])];
  const [, kind, ...words] = belayCalls(effects, env).find(savesPresent)?.words ?? [];
  const destroyed = [
    ...effects.deletes.map(({ path }) => path),
    ...(command === undefined ? [] : written.filter(hasContent)),
  ];
  const edited = isFirstEdit ? written : [];
  if (destroyed.length > 0 || effects.mayDestroy) {
    const targets = [...destroyed, ...edited];
    const paths = effects.mayDestroy || kind ? [...folders, ...targets] : targets;
    const hasUnknownTargets = effects.mayDestroy || destroyed.some(isPattern);
    return { kind: "destruction", paths, targets, hasUnknownTargets, command };
  }
  if (kind === "save" || kind === "restore") return { kind, paths: folders, words };
  if (edited.length > 0) return { kind: "first-edit", paths: edited };
}

function savesPresent({ words: [command, kind], asksForHelp }: BelayCall): boolean {
  return command === "checkpoint" && (kind === "save" || kind === "restore") && !asksForHelp;
}

function isPattern(path: string): boolean {
  return /[*?[]/.test(path) && !hasContent(path);
}

function hasContent(path: string): boolean {
  try {
    return (lstatOf(path)?.size ?? 0) > 0;
  } catch {
    // What Belay cannot look at, it cannot save.
    return false;
  }
}
