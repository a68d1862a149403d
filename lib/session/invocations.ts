import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { maskSecrets } from "../base/secrets.ts";
import type { Format } from "../state/document.ts";
import { Journal } from "../state/journal.ts";
import { homeStore } from "../state/store.ts";
import { sessionFolder } from "./session.ts";

const invocationSchema = () =>
  z.object({
    at: z.number(),
    hook: z.string(),
    /** "root", "unknown" or a subagent's id. */
    actor: z.string(),
    version: z.string(),
    ms: z.number(),
    outcome: z.enum(["silent", "answered", "refused", "held", "failed", "off"]),
    /** A digest of the payload, never its content. */
    payload: z.string(),
    /** The handlers that crashed or were late, and how. */
    failures: z._default(z.array(z.string()), []),
  });

/** Evidence that a hook ran. */
export type Invocation = z.infer<ReturnType<typeof invocationSchema>>;

const INVOCATION: Format<Invocation> = { version: 1, schema: invocationSchema };

export function invocations(session: string, env: Env): Journal<Invocation> {
  return new Journal(homeStore(env), `${sessionFolder(session)}/invocations.jsonl`, INVOCATION);
}

export function noteInvocation(session: string, env: Env, invocation: Invocation): Promise<void> {
  const failures = invocation.failures.map((failure) => maskSecrets(failure));
  return invocations(session, env).append({ ...invocation, failures });
}
