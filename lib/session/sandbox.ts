import { isAbsent, isWriteDenied } from "../base/errors.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import { recordDocument, type Session } from "./session.ts";

/** A sandbox that allows the network may set no variable, but it still keeps the home store read-only. */
export function isSandboxed({ id, env }: Session): boolean {
  if (shellIdentities(env).some(({ sandboxed }) => sandboxed)) return true;
  try {
    Deno.openSync(recordDocument(id, env).path, { write: true }).close();
    return false;
  } catch (error) {
    // Only a session that was bound inside a sandbox has no stored record.
    if (isWriteDenied(error) || isAbsent(error)) return true;
    throw error;
  }
}
