import type { Env } from "../base/env.ts";
import { listed, quoted } from "../base/text.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import { isSandboxed } from "../session/sandbox.ts";
import type { Session } from "../session/session.ts";
import type { Receipt } from "./receipts.ts";

const FORBIDDEN = /\bE(?:PERM|ROFS)\b|read-only file system|operation not permitted/i;
const UNREACHABLE =
  /\bE(?:ACCES|NOTFOUND|AI_AGAIN|NETUNREACH)\b|permission denied|could not resolve host|network is unreachable/i;

/** What may help with a run that did not pass, beyond fixing the code. `rerun` is the command that repeats it. */
export function adviceOn({ results, unsteady }: Receipt, env: Env, rerun: string, session?: Session): string[] {
  const shells = shellIdentities(env);
  const sandboxed = session ? isSandboxed(session) : shells.some(({ sandboxed }) => sandboxed);
  const signs = [
    ...(shells.length ? [FORBIDDEN] : []),
    ...(sandboxed ? [UNREACHABLE] : []),
  ];
  const hindered = results.some(({ exitCode, tail }) => exitCode !== 0 && signs.some((sign) => sign.test(tail)));
  return [
    ...(hindered
      ? [
        "The sandbox may be the cause: the output shows a forbidden operation. Do not change the code for that. " +
        `Run this outside the sandbox, with the user's approval or in their terminal: ${rerun}`,
      ]
      : []),
    ...(unsteady.length
      ? [
        `The source changed during the last run (${
          listed(unsteady.map((path) => quoted(path)))
        }), so it does not count. ` +
        "If the checks write those files, delete them or have git ignore them. " +
        `Otherwise leave the files alone while this runs: ${rerun}`,
      ]
      : []),
  ];
}
