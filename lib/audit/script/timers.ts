/** Timers that keep a script from waiting for ever. */
import type { Fault } from "../finding.ts";
import { type Hook, inCode } from "../hooks.ts";
import { isBackground, type Registration } from "../registrations.ts";
import type { Node } from "../syntax/module.ts";
import { type Call, callsOf, ownerOf, subtree } from "../syntax/nodes.ts";
import { constantsIn, originsOf } from "../syntax/origins.ts";
import { type Code, reachOf } from "../syntax/reach.ts";
import { exitsIn, readsStdin } from "./streams.ts";

export interface Fallback {
  timer: Call;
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

/** `isBounded` says whether a script that runs this one sets a deadline for it. */
export function* checkFallback(hook: Hook, isBounded: (registration: Registration) => boolean): Generator<Fault> {
  const read = hook.module.nodes.find(readsStdin) ?? hook.nodes.find(readsStdin);
  const waiting = hook.registrations.filter((each) => !isBackground(each) && !isBounded(each));
  if (!read || !waiting.length || fallbacksOf(hook).length) return;
  const hasTimeout = waiting.every(({ fields }) => fields.timeout !== undefined);
  yield {
    ...inCode(hook, read),
    rule: "no-timeout-fallback",
    severity: hasTimeout ? "note" : "warning",
    spansFiles: true,
    message: "This script waits for its input with no timer of its own, " +
      `so a stall holds the agent until ${hasTimeout ? "the registered" : "the harness's long default"} timeout.`,
    fix: "Start a setTimeout that exits, before reading stdin.",
  };
}
