import * as v from "valibot";
import type { Env } from "../base/env.ts";
import type { Format } from "../state/document.ts";
import { flag } from "../state/schema.ts";
import { repositoryDocument } from "./directory.ts";
import type { Session } from "./session.ts";

const SWITCH: Format<{ off: boolean }> = { version: 1, schema: () => v.object({ off: flag }) };

export function isRepositoryOff(folder: string, env: Env): boolean {
  return repositoryDocument(folder, env, "switch.json", SWITCH).read()?.off ?? false;
}

/** Off applies to the session or its whole repository; on lifts both. Gives the sentence that says so. */
export async function flipSwitch(
  { folder, env, session }: { folder: string; env: Env; session?: Session },
  off: boolean,
  wholeRepository: boolean,
): Promise<string> {
  if (wholeRepository || (!off && isRepositoryOff(folder, env))) {
    await repositoryDocument(folder, env, "switch.json", SWITCH).update((stored) => void (stored.off = off));
  }
  if (!off || !wholeRepository) await session?.update((record) => void (record.off = off));
  const scope = wholeRepository ? "repository" : "session";
  return off ? `Belay is off for this ${scope}. \`belay on\` brings it back.` : "Belay is on.";
}

export function isEnvironmentOff(env: Env): boolean {
  return env.get("BELAY_OFF") === "1";
}
