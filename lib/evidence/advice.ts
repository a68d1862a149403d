import type { Env } from "../base/env.ts";
import { listed, quoted } from "../base/text.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import { isSandboxed } from "../session/sandbox.ts";
import type { Session } from "../session/session.ts";
import type { Receipt } from "./receipts.ts";

/** What a command says when a sandbox stops it. */
export const FORBIDDEN = /\bE(?:PERM|ROFS)\b|read-only file system|operation not permitted/i;
const UNREACHABLE =
  /\bE(?:ACCES|NOTFOUND|AI_AGAIN|NETUNREACH)\b|permission denied|could not resolve host|network is unreachable/i;

/** What may help with a run that did not pass, beyond fixing the code. `rerun` is the command that repeats it. */
export function adviceOn({ results, unsteady }: Receipt, env: Env, rerun: string, session?: Session): string[] {
  const shells = shellIdentities(env);
  const sandboxed = session ? isSandboxed(session) : shells.some(({ sandboxed }) => sandboxed);
  const outputOfFailures = results.filter(({ exitCode }) => exitCode !== 0).map(({ tail }) => tail);
  const wasForbidden = shells.length > 0 && outputOfFailures.some((output) => FORBIDDEN.test(output));
  const wasCutOff = sandboxed && outputOfFailures.some((output) => UNREACHABLE.test(output));
  const advice: string[] = [];
  if (wasForbidden || wasCutOff) {
    advice.push(
      "The sandbox may be the cause: the output shows a forbidden operation. Do not change the code for that. " +
        `Run this outside the sandbox, with the user's approval or in their terminal: ${rerun}`,
    );
  }
  if (unsteady.length) {
    const files = listed(unsteady.map((path) => quoted(path)));
    advice.push(
      `The source changed during the last run (${files}), so it does not count. ` +
        "If the checks write those files, delete them or have git ignore them. " +
        `Otherwise leave the files alone while this runs: ${rerun}`,
    );
  }
  return advice;
}
