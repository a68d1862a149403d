/** Which tool calls deserve a checkpoint first. Every shell call and edit pays for this file, so it stays light. */
import { lstatOf } from "../base/files.ts";
import type { ToolCall } from "../harness/event.ts";
import type { Effects, Run } from "../shell/effects.ts";

export const TURN_MARK = "checkpointed";

export type Trigger =
  | { kind: "first-edit"; paths: string[] }
  /** `paths` holds the command's folders too, where its targets are unknown. */
  | { kind: "destruction"; paths: string[]; command?: string }
  /** The command cannot write the checkpoint itself if it runs in a sandbox. */
  | { kind: "save" | "restore"; paths: string[]; words: string[] };

export function triggerOf(call: ToolCall, effects: Effects, isFirstEdit: boolean): Trigger | undefined {
  const { runs, deletes, mayDestroy } = effects;
  const written = effects.writes.map(({ path }) => path).filter((path) => !path.startsWith("/dev/"));
  const command = call.kind === "shell" ? call.command : undefined;
  const destroyed = [
    ...deletes.map(({ path }) => path),
    ...(command === undefined ? [] : written.filter(hasContent)),
    ...(mayDestroy ? [call.cwd, ...runs.flatMap(({ cwd }) => cwd ?? [])] : []),
  ];
  const own = runs.map((run) => checkpointCommand(run, call.cwd)).find(Boolean);
  if (own) return { ...own, paths: [...own.paths, ...destroyed] };
  if (destroyed.length > 0) {
    return { kind: "destruction", paths: [...destroyed, ...(isFirstEdit ? written : [])], command };
  }
  if (isFirstEdit && written.length > 0) return { kind: "first-edit", paths: written };
}

function hasContent(path: string): boolean {
  try {
    return (lstatOf(path)?.size ?? 0) > 0;
  } catch {
    // What Belay cannot look at, it cannot save.
    return false;
  }
}

function checkpointCommand({ program, args, cwd }: Run, fallback: string): Trigger | undefined {
  if (program !== "belay" || args.includes("--help") || args.includes("--dry-run")) return;
  const isWord = (arg: string | undefined, index: number) => !arg?.startsWith("-") && args[index - 1] !== "--session";
  const [command, kind, ...words] = args.filter(isWord).map((word) => word ?? "…");
  if (command === "checkpoint" && (kind === "save" || kind === "restore")) {
    return { kind, paths: [cwd ?? fallback], words };
  }
}
