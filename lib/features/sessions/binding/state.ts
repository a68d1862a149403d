/** What Belay has of a validated session, and the repair when it has nothing. */
import type { Env } from "../../../base/env.ts";
import { isWriteDenied } from "../../../base/errors.ts";
import { VERSION } from "../../../base/version.ts";
import { newSessionRecord } from "../../../session/record.ts";
import { noteRecentSession } from "../../../session/directory.ts";
import { invocations } from "../../../session/invocations.ts";
import { recordDocument, Session } from "../../../session/session.ts";
import { StateError } from "../../../state/store.ts";
import { type NativeSession, type Shell, validateSession } from "./validate.ts";

const RECENT_MS = 86_400_000;

export type StoredState = { state: "present" | "absent" } | { state: "damaged"; problem: string };

export function storedStateOf(native: NativeSession, env: Env): StoredState {
  try {
    const recorded = Session.open(native.id, env);
    recorded?.work();
    return { state: recorded || unrecorded(native, env).workDocument.read() ? "present" : "absent" };
  } catch (error) {
    if (error instanceof StateError) return { state: "damaged", problem: error.message };
    throw error;
  }
}

/** Whether a hook of this version has lately left a record for the session. Binding leaves none. */
export function hooksVerified(id: string, env: Env): boolean {
  return invocations(id, env).read().some(({ version, at }) => version === VERSION && Date.now() - at < RECENT_MS);
}

/**
 * Writes idle state for a session that has none. A sandbox leaves only the project store to write to; the next hook
 * then makes the session's record, and until then `boundInSandbox` finds the session.
 */
export async function bindSession(native: NativeSession, env: Env): Promise<{ path: string }> {
  const session = unrecorded(native, env);
  const record = recordDocument(native.id, env);
  try {
    await record.update(() => {}, () => session.record);
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
    await session.updateWork(() => {});
    return session.workDocument;
  }
  await noteRecentSession(session);
  return record;
}

/** This shell's session, if it has no record in the home store but was bound from inside a sandbox. */
export function boundInSandbox(shell: Shell): Session | undefined {
  const validation = validateSession(shell);
  const session = validation.valid ? unrecorded(validation, shell.env) : undefined;
  return session?.workDocument.read() && session;
}

function unrecorded({ id, harness, folder, transcript }: NativeSession, env: Env): Session {
  return new Session(newSessionRecord({ id, harness, launchFolder: folder, transcript }), env);
}
