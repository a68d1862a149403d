import { CONTRACTS } from "../../../harness/contract.ts";
import { HARNESS_NAMES, type HarnessName } from "../../../harness/names.ts";
import { matcherOf, SETUPS } from "../../../harness/setup.ts";
import type { CustomRule } from "../../../settings/rule.ts";
import { matchesWord } from "../../../shell/globs.ts";

/** The tools in a rule that the installed matchers deliver on none of its harnesses. */
export function unreachableTools({ tool = [], harness = [...HARNESS_NAMES] }: CustomRule): string[] {
  return tool.filter((pattern) => !harness.some((name) => isDelivered(pattern, name)));
}

function isDelivered(pattern: string, harness: HarnessName): boolean {
  const subscription = SETUPS[harness].subscriptions.find(({ hook }) => hook === "pre-tool-use");
  const matcher = new RegExp((subscription && matcherOf(subscription)) ?? "");
  const { shell, edit, others } = CONTRACTS[harness].tools;
  const fitting = [...shell, ...edit, ...others].filter((name) => matchesWord(pattern, name));
  // A pattern that starts with a wildcard could fit any server's tool.
  return pattern.startsWith("*") || [pattern, ...fitting].some((name) => matcher.test(name));
}
