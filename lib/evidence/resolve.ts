/** Which checks a session is held to: those pinned when it began, and any declared since. */
import { resolve } from "@std/path/posix";
import type { Env } from "../base/env.ts";
import { UsageError } from "../base/errors.ts";
import { listed, quoted } from "../base/text.ts";
import { type Check, commandLine, type DeclaredCheck, type Pins } from "../model/pins.ts";
import type { SessionRecord } from "../session/record.ts";
import { loadSettings, type Settings } from "../settings/load.ts";
import { Session } from "../session/session.ts";
import type { AcceptedFailures } from "./accepted.ts";
import { projectChecks } from "./project_checks.ts";
import { scriptsOf } from "./scripts.ts";
import { judgedWorkOf } from "./work/judged_work.ts";

export interface ResolvedChecks {
  checks: Check[];
  audit: boolean;
  /** The checks that were not there when the session began. */
  added: Check[];
  acceptedFailures: AcceptedFailures;
  /** The scripts of the checks that differ from their pins, and that no finished work has answered for. */
  changedScripts: string[];
  /** Why the checks cannot vouch for anything as things stand. */
  obstacles: string[];
  /** What the user should hear at done. */
  notes: string[];
  settings: Settings;
}

/** What the project says now. */
export function pinChecks(root: string, settings: Settings, env: Env): Pins {
  return pinsOf(projectChecks(root, settings, env).checks, root, settings);
}

export function pinsOf(declared: Record<string, DeclaredCheck>, root: string, settings: Settings): Pins {
  const checks = Object.entries(declared).map(([name, check]) => ({
    name,
    ...check,
    scripts: scriptsOfCheck(check, root),
  }));
  return { checks, audit: settings.workflow.audit };
}

/** A check's name takes its folder in front once a second folder has checks. */
function counterpartOf(check: Check, among: Check[]): Check | undefined {
  const isRenamed = (other: Check) =>
    commandLine(other) === commandLine(check) && [other, check].some(({ cwd }) => cwd);
  return among.find(isRenamed) ?? among.find(({ name }) => name === check.name);
}

function scriptsOfCheck({ command, cwd = "." }: DeclaredCheck, root: string): Record<string, string> {
  return scriptsOf(command, resolve(root, cwd));
}

/** The session whose pins apply: open work keeps those of the session that began it. */
export function pinningSession(session: Session): Session {
  const first = session.readableWork()?.formerOwners[0];
  return (first && Session.open(first, session.env)) || session;
}

/** Without a session, only `given` is pinned. `own` are the settings of the session's root, if the caller has them. */
export async function resolveChecks(
  root: string,
  env: Env,
  session?: Session,
  own?: Settings,
  given?: Pins,
): Promise<ResolvedChecks> {
  const settings = own && (!session || root === session.root())
    ? own
    : await loadSettings(root, env, session?.record.launchFolder);
  const { checks: declared, problems } = projectChecks(root, settings, env);
  const now = pinsOf(declared, root, settings);
  const record: SessionRecord | undefined = session && pinningSession(session).record;
  const pins = record?.pins ?? given ?? now;
  const checks = [...pins.checks];
  for (const check of [...session?.work().addedChecks ?? [], ...now.checks]) {
    if (!counterpartOf(check, checks)) checks.push(check);
  }
  const added = checks.slice(pins.checks.length);
  const work = session?.work();
  const changed = checks.flatMap((check) => unjudgedScripts(check, root, work?.lastJudged?.checks));
  // A script that changed after the baseline was taken is judged with the rest of the change.
  const start = work && judgedWorkOf(work)?.start;
  const uncompared = changed.filter((change) => !start || start.changedScripts.includes(change));
  const otherProblems = settings.problems.filter((problem) => !settings.checkProblems.includes(problem));
  return {
    checks,
    audit: pins.audit,
    added,
    acceptedFailures: { commands: record?.acceptedFailures ?? [], seen: record?.seenFailures ?? [] },
    changedScripts: changed,
    obstacles: [
      ...problems.map((problem) => `The settings must be mended first: ${problem}.`),
      ...uncompared.map((change) =>
        `${change} since the session began. Put it back, or ask the user to type \`belay accept checks\`.`
      ),
    ],
    notes: [
      ...otherProblems.map((problem) => `${problem}.`),
      ...record?.acceptedChanges.map((change) => `The user accepted a change: ${change}.`) ?? [],
      ...changed.filter((change) => !uncompared.includes(change)).map((change) => `${change} during this work.`),
      ...added.map(({ name, command }) => `The check ${quoted(name)} (${quoted(command)}) was added in this session.`),
      ...changedDeclarations({ checks, audit: pins.audit }, now)
        .map((change) => `Not applied until the user types \`belay accept checks\`: ${change}.`),
    ],
    settings,
  };
}

/** Refuses a name that was typed for a check and belongs to none. */
export function assertKnownChecks(names: string[], checks: Check[]): void {
  const unknown = names.find((name) => !checks.some((check) => check.name === name));
  if (unknown === undefined) return;
  const known = listed(checks.map(({ name }) => quoted(name)), 20) || "none";
  throw new UsageError(`There is no check ${quoted(unknown)}. The checks are: ${known}.`);
}

/** How the project differs from what was pinned, additions aside. */
export function changesSince(pins: Pins, now: Pins, root: string): string[] {
  return [...changedDeclarations(pins, now), ...pins.checks.flatMap((check) => changedScripts(check, root))];
}

export function changedDeclarations(pins: Pins, now: Pins): string[] {
  const changes = pins.checks.flatMap((pinned) => {
    const present = counterpartOf(pinned, now.checks);
    // The paths of a detected check follow the projects around it, which is nobody's change to the check.
    const expected = pinned.ecosystem && present?.ecosystem ? { ...pinned, paths: present.paths } : pinned;
    if (present && declarationOf(present) === declarationOf(expected)) return [];
    const change = present ? `became ${quoted(declarationOf(present))}` : "was removed";
    return [`the check ${quoted(pinned.name)} (${quoted(declarationOf(pinned))}) ${change}`];
  });
  return pins.audit === now.audit ? changes : [...changes, `workflow.audit became ${now.audit}`];
}

function declarationOf(check: Check): string {
  const { paths, report } = check;
  return [commandLine(check), paths && `for ${paths.join(", ")}`, report && `with the report ${report}`]
    .filter(Boolean).join(" ");
}

function changedScripts(check: Check, root: string): string[] {
  const { name, scripts } = check;
  const now = scriptsOfCheck(check, root);
  return Object.keys({ ...scripts, ...now }).filter((key) => scripts[key] !== now[key])
    .map((key) => `${quoted(key)}, which the check ${quoted(name)} runs, has changed`);
}

/** `judged` are the checks as the last finished work left them. */
function unjudgedScripts(check: Check, root: string, judged: Check[] = []): string[] {
  const sincePinned = changedScripts(check, root);
  const asJudged = judged.find(({ name }) => name === check.name);
  if (!sincePinned.length || !asJudged) return sincePinned;
  const sinceJudged = changedScripts(asJudged, root);
  return sincePinned.filter((change) => sinceJudged.includes(change));
}

/** The checks, with the scripts that they run now. */
export function checksAsTheyAre({ checks }: ResolvedChecks, root: string): Check[] {
  return checks.map((check) => ({ ...check, scripts: scriptsOfCheck(check, root) }));
}

/** Pins the checks that were declared during the session, so that they cannot be dropped again. */
export async function keepAddedChecks(session: Session, { added }: ResolvedChecks): Promise<void> {
  if (added.length === session.work().addedChecks.length) return;
  await session.updateWork((work) => void (work.addedChecks = added));
}

/** Pins the checks as they stand, unless another hook was first. */
export function storePins(session: Session, settings: Settings): Promise<void> {
  const pins = pinChecks(session.root(), settings, session.env);
  return session.update((record) => void (record.pins ??= pins));
}
