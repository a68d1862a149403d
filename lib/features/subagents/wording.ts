import { bullets, duration, lines, listed, oneLine, plural, quoted, withoutTags } from "../../base/text.ts";
import { findingText } from "../../model/change.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { Role } from "../../settings/subagents.ts";
import type { Child } from "../../session/children.ts";
import type { Attempt } from "./attempts.ts";

export function nameOf({ id, type }: Child): string {
  return `subagent ${withoutTags(oneLine(id, 80))}${type ? ` (${quoted(type, 60)})` : ""}`;
}

export function briefing(isWorker: boolean, record: string): string {
  return `${isWorker ? "Your work needs evidence" : "If you change any file, your work needs evidence"}, or you will ` +
    `be sent back. After your last edit, run \`${record}\` and name the receipt that it prints in your final report.`;
}

export function sentBack(flaw: string, record: string, triesLeft: number): string {
  const warning = triesLeft
    ? `You can be sent back ${plural(triesLeft, "more time")}.`
    : "This is the last time: after it, your work is reported as unverified.";
  return lines(
    `[Belay] Your work needs evidence. ${flaw} ${warning}`,
    `Next: get \`${record}\` to pass after your last edit, then repeat your whole report and name its receipt.`,
  );
}

export function recorded(findings: WorkFinding[], settleCommand: string | undefined): string {
  return lines(
    findings.length > 0 &&
      `Mend these findings if they are yours, or explain them in your report:\n${bullets(findings.map(findingText))}`,
    "Evidence recorded. Name this receipt in your final report; a later edit needs a new one.",
    settleCommand && `The parent agent settles released subagents with \`${settleCommand}\`.`,
  );
}

export function notRecorded(flaw: string): string {
  return `This is no evidence. ${flaw} Next: fix the cause and record again.`;
}

export function releasedNote(child: Child, flaw: string, record: string): string {
  return lines(
    `The ${nameOf(child)} was released without evidence, so its work is unverified. ${flaw}`,
    "No goal can be completed while that is unresolved.",
    `Next: review its changes, then run \`${record}\`, which prints the \`evidence resolve --receipt\` command.`,
  );
}

export function releasedNotice(child: Child): string {
  return `The ${nameOf(child)} ended without passing evidence. Its work is unverified and unresolved.`;
}

export function ownCommandsNote(child: Child, commands: string[]): string {
  return `The project has no checks, so the evidence for the ${nameOf(child)} is only ` +
    `${listed(commands.map((command) => quoted(command)))}. Judge whether that proves its work.`;
}

export function findingsNote(child: Child, findings: WorkFinding[]): string {
  return `The evidence of the ${nameOf(child)} leaves findings open, and you answer for them at done:\n` +
    bullets(findings.slice(0, 5).map(findingText));
}

export function fallbackProtocol(fallbacks: string): string {
  return `Fallback models for subagents: ${fallbacks}. If one fails on quota, a rate limit or a missing model, spawn ` +
    "it once more with its fallback as `model`; if that fails or your spawn tool takes no model, do the work " +
    "yourself. A review stays independent: never do it yourself, tell the user. On an auth or policy error use no " +
    "fallback, and tell the user.";
}

export function afterFailedSpawn(role: Role, failure: "unavailable" | "forbidden", untried?: string): string {
  if (failure === "forbidden") return "That is an auth or policy error, so use no fallback. Next: tell the user.";
  if (untried) return `The ${role}'s model is unavailable. Next: spawn it once more with the model ${untried}.`;
  const next = role === "reviewer" ? "tell the user, as a review must stay independent" : "do the work yourself";
  return `No fallback is left for the ${role}. Next: ${next}.`;
}

export function describeAttempt({ at, role, model, outcome }: Attempt): string {
  return `${duration(Date.now() - at)} ago: ${role} on ${oneLine(model ?? "the default model")}, ${outcome}`;
}

export function unusableModel(role: Role, model: string, harness: string, models: string[]): string {
  return `roles.${role}.model is not applied: ${harness} takes only ${models.join(", ")} for a subagent, not ${model}.`;
}
