/** What the user has granted for one turn. Only hooks set it, and the user's next prompt clears it. */
import * as z from "zod/mini";
import { digest } from "../../base/digest.ts";
import type { Finding } from "../../runtime/finding.ts";
import type { Session } from "../../session/session.ts";
import { readState, type SessionState, writeState } from "../../session/state.ts";

/** The user asked to have something remembered. */
export const MEMORY_GRANTED: SessionState<boolean> = {
  name: "guards.memory-granted",
  lasts: "turn",
  schema: z.boolean,
};

/** Digests of the findings that a hook has put to the user. The CLI and the MCP guard do not hold a call for them again. */
const CLEARED_FINDINGS: SessionState<string[]> = {
  name: "guards.cleared-findings",
  lasts: "turn",
  schema: () => z.array(z.string()),
};

export function markCleared(session: Session, finding: Finding): Promise<void> {
  return session.update((record) => {
    const cleared = new Set(readState(record, CLEARED_FINDINGS));
    cleared.add(digestOf(finding));
    writeState(record, CLEARED_FINDINGS, [...cleared]);
  });
}

export function isCleared(session: Session | undefined, finding: Finding): boolean {
  const cleared = session?.get(CLEARED_FINDINGS) ?? [];
  return cleared.includes(digestOf(finding));
}

function digestOf({ rule, evidence }: Finding): string {
  return digest(JSON.stringify([rule, evidence]));
}
