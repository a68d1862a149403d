/** The list of harnesses. Every other table of them is derived from it. */
import type { Env } from "../base/env.ts";
import { claude } from "./claude/mod.ts";
import { codex } from "./codex/mod.ts";
import { copilot } from "./copilot/mod.ts";
import type { HarnessDefinition } from "./definition.ts";
import { gemini } from "./gemini/mod.ts";

export type { Answer, Reading, Rewrite } from "./parts/adapter.ts";

const LIST = [claude, codex, gemini, copilot];

export type Harness = HarnessDefinition<typeof LIST[number]["name"]>;

type ByHarness<T> = Record<Harness["name"], T>;

export const HARNESSES: ByHarness<Harness> = byHarness((harness) => harness);

/** The harness that sent `payload`, if it is a guest in the hooks of `host`. */
export function guestOf(host: Harness, payload: unknown, env: Env): Harness | undefined {
  return Object.values(HARNESSES).find(({ guest }) => guest?.host === host.name && guest.isCaller(payload, env));
}

/** A table with one value for each harness. */
export function byHarness<T>(valueOf: (harness: Harness) => T): ByHarness<T> {
  const entries = LIST.map((harness) => [harness.name, valueOf(harness)]);
  return Object.fromEntries(entries);
}

/** The same for a part that is loaded on demand. */
export async function loadByHarness<T>(load: (harness: Harness) => Promise<T>): Promise<ByHarness<T>> {
  const entries = LIST.map(async (harness) => [harness.name, await load(harness)]);
  return Object.fromEntries(await Promise.all(entries));
}
