import type { Env } from "../../../base/env.ts";
import { BelayError } from "../../../base/errors.ts";
import { oneLine } from "../../../base/text.ts";
import { HARNESSES } from "../../../harness/harness.ts";
import { shellIdentities } from "../../../harness/shell_env.ts";
import { whyConfined } from "../../../session/confinement.ts";
import { Session } from "../../../session/session.ts";
import { boundInSandbox } from "./state.ts";

interface SessionQuery {
  /** The value of `--session`. */
  flag?: string;
  env: Env;
  /** A function, as it throws in a folder that was deleted, and most sessions are found without it. */
  cwd(): string;
}

/** The session that the flag or the environment names, if either names one. Throws if Belay has no record of it. */
export function findNamedSession({ flag, env, cwd }: SessionQuery, belay: string): Session | undefined {
  refuseIfConfined(env);
  const stated = flag ?? env.get("BELAY_SESSION");
  const ids = stated ? [stated] : shellIdentities(env).flatMap(({ session }) => session ?? []);
  if (!ids.length) return undefined;
  const recorded = ids.flatMap((id) => Session.open(id, env) ?? []);
  // When one harness runs inside another's shell, the inner one started later.
  const [newest] = recorded.sort((a, b) => b.record.startedAt - a.record.startedAt);
  const found = newest ?? boundInSandbox({ cwd: cwd(), env, flag });
  if (found) return found;
  throw new BelayError(
    `Belay has no record of the session ${oneLine(ids.join(" or "))}: no hook has run for it. ` +
      `\`${belay} doctor\` says why, and \`${belay} session bind\` repairs a session whose start hook was missed.`,
  );
}

/** A session whose hooks can record nothing would fail later, at its first gate, and for no visible reason. */
function refuseIfConfined(env: Env): void {
  for (const { harness } of shellIdentities(env)) {
    const why = whyConfined(HARNESSES[harness], env);
    if (why) throw new BelayError(`Tell the user, who alone can change this: ${why}`);
  }
}
