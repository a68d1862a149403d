/** What each harness does with a hook's registration and output, as data for the auditor and the doctor. */
import { contract as claude } from "./claude/contract.ts";
import { contract as codex } from "./codex/contract.ts";
import { type ConfigFormat, parseConfig } from "./config_text.ts";
import type { Contract } from "./facts.ts";
import { contract as gemini } from "./gemini/contract.ts";
import { readHooks } from "./hook_config.ts";
import type { HarnessName } from "./names.ts";

export type * from "./facts.ts";

export const CONTRACTS: Record<HarnessName, Contract> = { claude, codex, gemini };

/** Why a harness would load no hook at all from a config file with this text, or `undefined` if it would load it. */
export function whyDropped(
  harness: HarnessName,
  text: string,
  format: ConfigFormat = "json",
): { line: number; reason: string } | undefined {
  const contract = CONTRACTS[harness];
  const flaw = readHooks(contract, parseConfig(text, format, contract.acceptsComments)).flaws
    .find((flaw) => flaw.dropsFile);
  return flaw && { line: flaw.line, reason: flaw.reason };
}
