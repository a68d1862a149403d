/** Tells cheaply that no built-in rule could object, so that most calls end before any rule is loaded. */
import { isInside } from "../../base/folders.ts";
import type { Event } from "../../harness/event.ts";
import { isPlanning } from "../../model/cycle.ts";
import type { Session } from "../../session/session.ts";
import type { Effects, Run, Write } from "../../shell/effects.ts";
import { destinationOf } from "../../shell/links.ts";
import { isAnyProtected } from "./protected.ts";

export function isHarmless({ call, cwd }: Event<"pre-tool-use">, effects: Effects, session: Session): boolean {
  const { writes, deletes, folders, scripts, patchProblems, runs } = effects;
  if (call.mcp || ["schedule", "memory-note", "worktree-removal"].includes(call.kind)) return false;
  if (effects.syntaxErrors.length) return false;
  if (deletes.length || scripts.length || patchProblems.length || runs.some(isWatched)) return false;
  if (!writes.length && !folders.length) return true;
  const mayBeInWorktree = `${cwd} ${destinationOf(cwd)} ${session.record.launchFolder}`.includes("/worktrees/");
  if (mayBeInWorktree || writes.some(mayNeedLint) || isBeingPlanned(session)) return false;
  const doubtful = [...folders, ...writes.map(({ path }) => path)].filter((path) => !isOrdinary(path, session.root()));
  return !doubtful.length || !isAnyProtected(doubtful, session);
}

/** Whether the added lines hold a word that some pattern of the edit lint needs. */
export function mayNeedLint({ added = "" }: Write): boolean {
  return /<{7}|>{7}|\bas\s+any|eval|debugger|breakpoint|set_trace|\.pry|byebug|\.only|\.fixme|[sS]kip|[.[]ignore|@Disabled|\b[fx](?:it|test|describe)\b/
    .test(added);
}

function isWatched({ program, args }: Run): boolean {
  const [verb = "", object = ""] = args;
  if (program === "gh") {
    return !/^(?:pr|issue|run|repo|release) (?:view|list|diff|checks|status)$/.test(`${verb} ${object}`);
  }
  if (program !== "git") return program.startsWith("belay");
  if (verb === "branch") return !args.slice(1).every((arg) => /^(?:-[avr]+|--show-current|--list)$/.test(arg ?? ""));
  return !/^(?:status|diff|log|show|add|commit|fetch|pull|grep|blame|rev-parse|ls-files|remote)$/.test(verb);
}

/**
 * Protected places are hidden folders. Where a variable or a link puts one inside the project, what matters in it is
 * still Markdown, JSON or TOML, or has one of these names.
 */
function isOrdinary(path: string, root: string): boolean {
  return isInside(root, path) && !/\/\.|memor|\.(?:md|jsonl?|toml)$/i.test(path) &&
    !path.toLowerCase().includes("/belay", root.length);
}

function isBeingPlanned(session: Session): boolean {
  const phase = session.readableWork()?.cycle?.phase;
  return phase !== undefined && isPlanning(phase);
}
