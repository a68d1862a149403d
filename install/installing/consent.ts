/** The installer's questions. Each has a flag, and without a terminal the answer is no. */
import type { CommandContext, Flag } from "../../lib/cli/command.ts";
import { HARNESS_WITH_FLAGS, OFFERED_FLAGS } from "../../lib/harness/feature_flags.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../lib/harness/names.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { loadSettings } from "../../lib/settings/load.ts";
import { hasPermissionRules } from "../sites/permissions.ts";
import type { Consent, SiteOutcome } from "./installation.ts";

const ASKS_FOR_TRUST = HARNESS_NAMES.filter((name) => SETUPS[name].hookTrust)
  .map((name) => HARNESS_TITLES[name]).join(" or ");
const FEATURES_FLAG = `${HARNESS_WITH_FLAGS}-features` as const;
const KEEP_FEATURES = `Keep these ${HARNESS_TITLES[HARNESS_WITH_FLAGS]} features on: ${OFFERED_FLAGS.join(", ")}`;

export const CONSENT_FLAGS: Record<keyof typeof QUESTIONS, Flag> = {
  "trust": { help: `Record ${ASKS_FOR_TRUST}'s trust in Belay's hooks, and in no others` },
  "permissions": { help: "Let the agent run Belay's subcommands that run no project code without asking" },
  "cross-recall": { help: "Let each harness recall the conversations of the others" },
  [FEATURES_FLAG]: { help: KEEP_FEATURES },
};

const QUESTIONS = {
  "trust": `${ASKS_FOR_TRUST} runs no hook until it is trusted. Trust Belay's hooks?`,
  "permissions": "Let the agent run the Belay subcommands that run no project code without asking?",
  "cross-recall": "Let each harness recall the others' conversations? This shows one vendor's to another.",
  [FEATURES_FLAG]: `${KEEP_FEATURES}?`,
};

/** Whether the user passed the flag, or says yes to its question. */
export function agrees(
  context: CommandContext,
  flag: keyof typeof QUESTIONS,
  isWorthAsking = true,
  remark = "",
): boolean {
  if (context.flag(flag)) return true;
  if (!isWorthAsking || context.flag("dry-run")) return false;
  return context.confirm(QUESTIONS[flag] + remark) === true;
}

/** Trust is asked for whenever it is lacking; the rest only for a new installation, so that an upgrade is quiet. */
export async function gatherConsent(context: CommandContext, outcomes: SiteOutcome[]): Promise<Consent> {
  const settings = await loadSettings(context.cwd, context.env);
  const declared = settings[HARNESS_WITH_FLAGS].features;
  const added = outcomes.filter(({ state }) => state === "installed").map(({ site }) => site.harness);

  const trust = agrees(context, "trust", outcomes.some(({ needsTrust }) => needsTrust));
  const takesRules = outcomes.some(({ state, site }) => state === "installed" && hasPermissionRules(site, context.env));
  const permissions = agrees(context, "permissions", takesRules, outcomes.map(permissionRemark).join(""));
  const crossRecall = agrees(context, "cross-recall", added.length > 0 && !settings.recall.cross_harness);
  const keepsFeatures = agrees(context, FEATURES_FLAG, added.includes(HARNESS_WITH_FLAGS) && !declared.length);
  const features = keepsFeatures ? [...new Set([...declared, ...OFFERED_FLAGS])] : [];
  return { trust, permissions, crossRecall, features, portable: context.flag("portable") };
}

function permissionRemark({ site }: SiteOutcome): string {
  const limits = SETUPS[site.harness].permissionLimits;
  return limits ? ` (On ${HARNESS_TITLES[site.harness]}: ${limits}.)` : "";
}
