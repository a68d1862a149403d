import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { findRepository } from "../base/repository.ts";
import { Document, type Format } from "../state/document.ts";
import { homeStore } from "../state/store.ts";
import type { Session } from "./session.ts";

/** One file for all repositories, which most users never have: a hook then learns all from its absence. */
const SWITCHED_OFF: Format<{ roots: string[] }> = {
  version: 1,
  schema: () => z.object({ roots: z._default(z.array(z.string()), []) }),
};

const switchedOff = (env: Env) => new Document(homeStore(env), "off.json", SWITCHED_OFF);
const rootOf = (folder: string) => findRepository(folder)?.mainRoot ?? folder;

export function isRepositoryOff(folder: string, env: Env): boolean {
  return switchedOff(env).read()?.roots.includes(rootOf(folder)) ?? false;
}

/** Off applies to the session or its whole repository; on lifts both. Gives the sentence that says so. */
export async function flipSwitch(
  { folder, env, session }: { folder: string; env: Env; session?: Session },
  off: boolean,
  wholeRepository: boolean,
): Promise<string> {
  if (wholeRepository || (!off && isRepositoryOff(folder, env))) {
    const root = rootOf(folder);
    await switchedOff(env).update((stored) => {
      stored.roots = [...stored.roots.filter((other) => other !== root), ...(off ? [root] : [])];
    });
  }
  if (!off || !wholeRepository) await session?.update((record) => void (record.off = off));
  const scope = wholeRepository ? "repository" : "session";
  return off ? `Belay is off for this ${scope}. \`belay on\` brings it back.` : "Belay is on.";
}

export function isEnvironmentOff(env: Env): boolean {
  return env.get("BELAY_OFF") === "1";
}
