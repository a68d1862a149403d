/** The installer's questions. Each has a flag, and without a terminal the answer is no. */
import type { CommandContext, Flag } from "../lib/cli/command.ts";
import { loadSettings } from "../lib/settings/load.ts";
import type { Consent, SiteOutcome } from "./installation.ts";

const OFFERED_FEATURES = ["goals", "multi_agent", "default_mode_request_user_input"];

export const CONSENT_FLAGS: Record<keyof typeof QUESTIONS, Flag> = {
  "trust": { help: "Record Codex's trust in Belay's hooks, and in no others" },
  "permissions": { help: "Let the agent run Belay's subcommands that run no project code without asking" },
  "cross-recall": { help: "Let each harness recall the conversations of the others" },
  "codex-features": { help: `Keep these Codex features on: ${OFFERED_FEATURES.join(", ")}` },
};

const QUESTIONS = {
  "trust": "Codex runs no hook until it is trusted. Trust Belay's hooks?",
  "permissions": "Let the agent run the Belay subcommands that run no project code without asking?",
  "cross-recall": "Let each harness recall the others' conversations? This shows one vendor's to another.",
  "codex-features": `Keep these Codex features on: ${OFFERED_FEATURES.join(", ")}?`,
};

const PERMISSIONS_ON_CODEX = " (On Codex: only those that read, and outside its sandbox.)";

/** Whether the user passed the flag, or says yes to its question. */
export function agrees(
  context: CommandContext,
  flag: keyof typeof QUESTIONS,
  isWorthAsking = true,
  remark = "",
): boolean {
  return context.flag(flag) ||
    (isWorthAsking && !context.flag("dry-run") && context.confirm(QUESTIONS[flag] + remark) === true);
}

/** Trust is asked for whenever it is lacking; the rest only for a new installation, so that an upgrade is quiet. */
export async function gatherConsent(context: CommandContext, outcomes: SiteOutcome[]): Promise<Consent> {
  const { recall, codex } = await loadSettings(context.cwd, context.env);
  const added = outcomes.filter(({ state }) => state === "installed").map(({ site }) => site.harness);
  const hasCodex = outcomes.some(({ site }) => site.harness === "codex");
  return {
    trust: agrees(context, "trust", outcomes.some(({ needsTrust }) => needsTrust)),
    permissions: agrees(context, "permissions", added.length > 0, hasCodex ? PERMISSIONS_ON_CODEX : ""),
    crossRecall: agrees(context, "cross-recall", added.length > 0 && !recall.cross_harness),
    features: agrees(context, "codex-features", added.includes("codex") && !codex.features.length)
      ? [...new Set([...codex.features, ...OFFERED_FEATURES])]
      : [],
  };
}
