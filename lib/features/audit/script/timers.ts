/** Timers that keep a script from waiting for ever. */
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { isBackground } from "../registrations.ts";
import type { Module, Node } from "../syntax/module.ts";
import { type CallNode, callsOf, ownerOf, subtree } from "../syntax/nodes.ts";
import { constantsIn, originsOf } from "../syntax/origins.ts";
import { type Code, codeOf, reachOf } from "../syntax/reach.ts";
import { exitsIn, readsStdin } from "./streams.ts";

export interface Fallback {
  timer: CallNode;
  /** The shortest delay that it can have, where that is known. */
  delayMs?: number;
  /** All that can run when it fires. */
  body: Node[];
  /** Otherwise it only ends the wait for input. */
  exits: boolean;
}

export function fallbacksOf({ nodes, callers }: Code): Fallback[] {
  const races = callsOf(nodes, /^Promise\.(?:race|any)$/).length > 0;
  return callsOf(nodes, /(?:^|\.)setTimeout$|^AbortSignal\.timeout$/).flatMap((timer) => {
    const [callback, delay] = timer.arguments;
    const body = (callback ? originsOf(callback, callers) : []).flatMap(reachOf);
    const exits = exitsIn(body).length > 0;
    const owner = ownerOf(timer);
    const boundsRead = (owner.type === "Program" ? body : subtree(owner)).some(readsStdin);
    if (!exits && !boundsRead && !races) return [];
    const delays = constantsIn(delay ? originsOf(delay, callers) : []).filter((value) => typeof value === "number");
    return [{ timer, delayMs: delays.length ? Math.min(...delays) : undefined, body, exits }];
  });
}

/** Only a note: the harness's timeout ends the wait too, and a missing one is a finding of its own. */
export function* checkFallback(hook: HookScript): Generator<Fault> {
  if (hook.module.language !== "javascript") return;
  const read = hook.module.nodes.find(readsStdin) ?? hook.nodes.find(readsStdin);
  if (!read || fallbacksOf(hook).length) return;
  const isBounded = (runner: Module) => fallbacksOf(codeOf(runner)).length > 0;
  if (hook.registrations.every((each) => isBackground(each) || hook.runnersIn(each).some(isBounded))) return;
  yield {
    ...inCode(hook, read),
    rule: "no-timeout-fallback",
    severity: "note",
    spansFiles: true,
    message:
      "This waits for the payload with no timeout fallback, so a stall holds the agent until the harness gives up.",
    fix: "Start a setTimeout that exits, before reading stdin.",
  };
}
