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

export function switchRepository(folder: string, env: Env, off: boolean): Promise<void> {
  return repositoryDocument(folder, env, "switch.json", SWITCH).update((stored) => void (stored.off = off));
}

export function switchSession(session: Session, off: boolean): Promise<void> {
  return session.update((record) => void (record.off = off));
}

export function isEnvironmentOff(env: Env): boolean {
  return env.get("BELAY_OFF") === "1";
}
