/** Format 1 of a session's record kept the features' state as strings, and knew a held call only by its code. */
import * as z from "zod/mini";
import { digest } from "../base/digest.ts";
import type { ToolCall } from "../harness/event.ts";

const format1Schema = () =>
  z.looseObject({
    turnMarks: z._default(z.array(z.string()), []),
    cursors: z._default(z.record(z.string(), z.string()), {}),
    held: z._default(z.array(z.string()), []),
    allowed: z._default(z.array(z.string()), []),
  });

type Cursors = Record<string, string>;

const CLEARED = "cleared:";

export function migrateRecord(stored: unknown): unknown {
  const { turnMarks, cursors, held, allowed, ...unchanged } = format1Schema().parse(stored);
  return {
    ...unchanged,
    state: { turn: turnState(turnMarks), context: contextState(cursors), session: sessionState(cursors) },
    held: held.map((code) => ({ code })),
    allowed: allowed.map((code) => ({ code })),
    usedCodes: [...held, ...allowed],
    lastAllowedCall: cursors["allowed-call"],
  };
}

/** The code that format 1 gave a call. Nothing else identifies a call that was held before the upgrade. */
export function format1Code(call: ToolCall): string {
  let content: unknown = call.input;
  if (call.kind === "shell") content = call.command.trim();
  if (call.kind === "edit") content = [call.path, call.text];
  return digest(JSON.stringify([call.name, call.cwd, content])).slice(-6);
}

function turnState(marks: string[]) {
  const cleared = marks.filter((mark) => mark.startsWith(CLEARED));
  return {
    "sessions.edited": marks.includes("edited"),
    "turn.asked-for-checks": marks.includes("asked-for-checks"),
    "continuity.checkpointed": marks.includes("checkpointed"),
    "guards.memory-granted": marks.includes("memory"),
    "guards.cleared-findings": cleared.map((mark) => mark.slice(CLEARED.length)),
  };
}

function contextState(cursors: Cursors) {
  const [cycleId, moves] = cursors["told:phase"]?.split(":") ?? [];
  return {
    "cycle.guided-phase": cycleId && { plan: `plans/${cycleId}.md`, moves: Number(moves) },
    "continuity.announced-new-owner": cursors["told:handed-to"],
    "subagents.announced-fallbacks": cursors["told:fallback"],
  };
}

function sessionState(cursors: Cursors) {
  const [place, content = ""] = cursors["checkpointed-work"]?.split(" ") ?? [];
  const [goalId, status, dropped] = cursors["goal"]?.split(":") ?? [];
  return {
    "sessions.compaction-noted-by": cursors["compaction"],
    "cycle.announced-outcome": cursors["outcome"],
    "continuity.checkpointed-work": place === undefined ? undefined : { place, content },
    "goals.announced-goal": goalId && { id: goalId, status, dropped: Number(dropped) },
  };
}
