/** Gaps between the guards of one project or plugin: across harnesses, and across tools. */
import { basename } from "pathe";
import { listed, oneLine } from "../../base/text.ts";
import type { Contract } from "../../harness/contract.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { mayMatch, readMatcher } from "../matching.ts";
import { at, isBackground, type Registration } from "../registrations.ts";

export interface Guarding {
  /** Whether a handler is known to be unable to refuse a call. */
  onlyObserves(registration: Registration): boolean;
  /** The scripts that an MCP guard runs on behalf of a harness. */
  viaPolicies(contract: Contract): { tool: string; hook: string }[];
}

const HARNESS_WORD = new RegExp(`[-_.]?(?:${HARNESS_NAMES.join("|")})(?:-c(?:li|ode))?[-_]?`, "gi");
/** A name that tells only the event, as one dispatcher for each harness has. */
const EVENT_WORD = /(?:pre|before)[-_]?tool(?:[-_]?use)?/i;

/** `registrations` are those of one project or plugin. */
export function* checkGuards(registrations: Registration[], guarding: Guarding): Generator<Fault> {
  const beforeTools = registrations.filter((each) => each.facts.hook === "pre-tool-use" && !isBackground(each));
  const guards = beforeTools.filter((each) => !guarding.onlyObserves(each));

  for (const harness of HARNESS_NAMES) {
    const isOwn = (each: Registration) => each.config.contract.name === harness;
    const sample = registrations.find(isOwn);
    if (!sample) continue;
    const title = HARNESS_TITLES[harness];
    const { contract } = sample.config;
    const policies = guarding.viaPolicies(contract);

    const present = new Set(
      [...beforeTools.filter(isOwn).map(nameOf), ...policies.map(({ hook }) => basename(hook))].map(identity),
    );
    const lacking = guards.filter((guard) =>
      guard.command && (covers(guard, "shell") || covers(guard, "edit")) && !present.has(identity(nameOf(guard)))
    );
    const names = listed([...new Set(lacking.map(nameOf))]);
    for (const guard of lacking) {
      yield {
        ...at(guard, "command"),
        harnesses: [harness],
        rule: "guard-parity",
        severity: "warning",
        spansFiles: true,
        message: `${title} has hooks here, but not ${names}: what these guards refuse goes through there.`,
        fix: `Register them in ${sample.config.file} too.`,
      };
    }

    const shellGuard = guards.filter(isOwn).find((guard) => covers(guard, "shell"));
    const guardsEdits = policies.some(({ tool }) => contract.tools.edit.includes(tool)) ||
      beforeTools.some((each) => isOwn(each) && covers(each, "edit"));
    if (!shellGuard || guardsEdits) continue;
    yield {
      ...at(shellGuard, "matcher"),
      rule: "shell-guard-only",
      severity: "warning",
      message:
        `On ${title} shell commands are guarded and edits are not, so a refused write can be made with an edit tool.`,
      fix: `If the guard protects files, add a ${shellGuard.event} hook for ${contract.tools.edit.join("|")}.`,
    };
  }
}

function covers({ matcher, facts, config: { contract } }: Registration, kind: "shell" | "edit"): boolean {
  return mayMatch(readMatcher(matcher, contract, facts), contract.tools[kind]);
}

/** The last script of a command, which is the hook if the others are its runners. */
function nameOf({ scripts, line }: Registration): string {
  const program = line.commands.at(-1)?.find((word) => !/^(?:-|(?:np|bun|uv)x$)/.test(word.text));
  return oneLine(basename((scripts.at(-1)?.word ?? program)?.text ?? ""), 60);
}

function identity(name: string): string {
  return name.replace(/\.\w+$/, "").replace(HARNESS_WORD, "").replace(EVENT_WORD, "").replace(/[-_]/g, "");
}
