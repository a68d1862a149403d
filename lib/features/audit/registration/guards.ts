/** Gaps between the guards of one project or plugin: across harnesses, and across tools. */
import { basename } from "@std/path/posix";
import { listed, oneLine } from "../../../base/text.ts";
import type { Contract } from "../../../harness/contract.ts";
import { isTable } from "../../../harness/hook_config.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../../harness/names.ts";
import { dig } from "../../../harness/payload.ts";
import type { Config } from "../configs.ts";
import type { Fault } from "../finding.ts";
import { mayMatch, readMatcher } from "../matching.ts";
import { at, type AuditedRegistration, isBackground } from "../registrations.ts";
import type { HookRole } from "../script/rejections.ts";

export interface Guarding {
  configs: Config[];
  registrations: AuditedRegistration[];
  /** Of each script that was analysed. */
  roles: ReadonlyMap<string | undefined, HookRole>;
  /** The scripts that look for commands which write files. */
  fileGuards: ReadonlySet<string | undefined>;
  /** The scripts that an MCP guard runs on behalf of a harness. */
  viaPolicies(contract: Contract): { tool: string; hook: string }[];
}

const HARNESS_WORD = new RegExp(`(?:${HARNESS_NAMES.join("|")})(?:-c(?:li|ode))?`, "gi");
/** Tells only the event, which each harness spells in its own way. */
const EVENT_WORD = /(?:pre|before)[-_]?tool(?:[-_]?use)?/i;
const GUARD_NAME = /guard|gate|block|deny|protect|prevent|enforce|safety|security/i;

export function* checkGuards(
  { configs, registrations, roles, fileGuards, viaPolicies }: Guarding,
): Generator<Fault> {
  const beforeTools = registrations.filter(({ facts }) => facts.hook === "pre-tool-use");
  const guards = beforeTools.filter((each) => isGuard(each, roles));
  for (const harness of HARNESS_NAMES) {
    const config = configs.find((each) => each.contract.name === harness && registersHooks(each));
    if (!config) continue;
    const own = beforeTools.filter((each) => each.config.contract === config.contract);
    const policies = viaPolicies(config.contract);
    yield* checkParity(config, guards, [...own.map(nameOf), ...policies.map(({ hook }) => basename(hook))]);
    if (policies.some(({ tool }) => config.contract.tools.edit.includes(tool))) continue;
    yield* checkEdits(own, guards.filter(({ scripts }) => fileGuards.has(scripts.at(-1)?.file)));
  }
}

/** Where the code does not tell, the name has to. */
function isGuard(registration: AuditedRegistration, roles: Guarding["roles"]): boolean {
  if (isBackground(registration)) return false;
  const role = roles.get(registration.scripts.at(-1)?.file) ?? "unclear";
  return role === "unclear" ? GUARD_NAME.test(nameOf(registration)) : role === "refuses";
}

/** A table that is empty counts; one whose entries do not load has been reported already. */
function registersHooks({ handlers, flaws, unknownEvents, isPlugin, text }: Config): boolean {
  return handlers.length > 0 ||
    !isPlugin && text.format === "json" && isTable(dig(text.value, "hooks")) && !flaws.length && !unknownEvents.length;
}

function* checkParity({ contract, file }: Config, guards: AuditedRegistration[], present: string[]): Generator<Fault> {
  const identities = new Set(present.map(identity));
  const lacking = guards.filter((guard) =>
    guard.command && (covers(guard, "shell") || covers(guard, "edit")) && !identities.has(identity(nameOf(guard)))
  );
  const names = listed([...new Set(lacking.map(nameOf))], 10);
  for (const guard of lacking) {
    yield {
      ...at(guard, "command"),
      harnesses: [contract.name],
      rule: "guard-parity",
      severity: "warning",
      spansFiles: true,
      message: `${HARNESS_TITLES[contract.name]} lacks ${names}, so a call that another harness refuses goes through.`,
      fix: `Register the same guards in ${file}.`,
    };
  }
}

function* checkEdits(own: AuditedRegistration[], guards: AuditedRegistration[]): Generator<Fault> {
  if (own.some((each) => covers(each, "edit"))) return;
  // A guard that also watches reads or searches is about something other than writes.
  const watchers = new Set(own.filter((each) => covers(each, "others")).map(nameOf));
  const guard = own.find((each) => covers(each, "shell") && !watchers.has(nameOf(each)) && guards.includes(each));
  if (!guard) return;
  const { name, tools } = guard.config.contract;
  yield {
    ...at(guard, "matcher"),
    rule: "shell-guard-only",
    severity: "warning",
    message: `${HARNESS_TITLES[name]} has a guard for shell commands and none for edits, ` +
      "so a write that it refuses can be made with an edit tool.",
    fix: `Add a ${guard.event} hook for ${tools.edit.join("|")}.`,
  };
}

export function covers(
  { matcher, facts, config: { contract } }: AuditedRegistration,
  kind: "shell" | "edit" | "others",
): boolean {
  return mayMatch(readMatcher(matcher, contract, facts), contract.tools[kind]);
}

/** The last script of a command, which is the hook if the others are its runners; or else its first program. */
function nameOf({ scripts, line }: AuditedRegistration): string {
  const program = line.commands[0]?.find((word) => !/^(?:-|(?:np|bun|uv)x$)/.test(word.text));
  return oneLine(basename((scripts.at(-1)?.word ?? program)?.text ?? ""), 60);
}

function identity(name: string): string {
  return name.replace(/\.\w+$/, "").replace(HARNESS_WORD, "").replace(EVENT_WORD, "").replace(/[-_.]/g, "");
}
