import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { maskSecrets } from "../base/secrets.ts";
import type { Format } from "../state/document.ts";
import { appendLine, Journal } from "../state/journal.ts";
import { homeStore } from "../state/store.ts";
import { sessionFolder } from "./session.ts";

/** Evidence that a hook ran. It holds a digest of the payload, never its content. */
export interface Invocation {
  at: number;
  hook: string;
  /** "root", "unknown" or a subagent's id. */
  actor: string;
  version: string;
  ms: number;
  outcome: "silent" | "answered" | "refused" | "held" | "failed" | "off";
  payload: string;
  /** The handlers that crashed or were late, and how. */
  failures: string[];
}

const FORMAT = 1;

const INVOCATION: Format<Invocation> = {
  version: FORMAT,
  schema: () =>
    z.object({
      at: z.number(),
      hook: z.string(),
      actor: z.string(),
      version: z.string(),
      ms: z.number(),
      outcome: z.enum(["silent", "answered", "refused", "held", "failed", "off"]),
      payload: z.string(),
      failures: z._default(z.array(z.string()), []),
    }),
};

const fileOf = (session: string) => `${sessionFolder(session)}/invocations.jsonl`;

export function invocations(session: string, env: Env): Journal<Invocation> {
  return new Journal(homeStore(env), fileOf(session), INVOCATION);
}

export function noteInvocation(session: string, env: Env, invocation: Invocation): Promise<void> {
  const failures = invocation.failures.map((failure) => maskSecrets(failure));
  const line = { format: FORMAT, ...invocation, failures };
  return appendLine(homeStore(env), fileOf(session), line);
}
