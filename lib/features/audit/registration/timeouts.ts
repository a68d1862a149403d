import { duration } from "../../../base/text.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { append } from "../lists.ts";
import { at, type AuditedRegistration, isBackground } from "../registrations.ts";

const SUGGESTED_MS = 10_000;
const HOT_LIMIT_MS = 60_000;
const LIMIT_MS = 600_000;
/** A default up to this is short enough to rely on. */
const SHORT_DEFAULT_MS = 30_000;

/** One finding for each file, at its first handler that lacks a timeout. */
export function* checkMissingTimeouts(registrations: AuditedRegistration[]): Generator<Fault> {
  const byFile = new Map<string, AuditedRegistration[]>();
  for (const registration of registrations.filter(needsTimeout)) append(byFile, registration.config.file, registration);
  for (const lacking of byFile.values()) {
    const first = lacking[0]!;
    const { unitMs, defaultMs } = first.config.contract.timeout;
    const count = lacking.filter(({ config }) => config === first.config).length;
    const subject = count === 1 ? "This handler has" : `${count} handlers in this file have`;
    yield {
      ...at(first, "command"),
      rule: "timeout-missing",
      severity: "warning",
      message: `${subject} no timeout, so a hook that hangs holds the agent for up to ${duration(defaultMs)}.`,
      fix: `Add a timeout to each handler, such as ${SUGGESTED_MS / unitMs}.`,
    };
  }
}

function needsTimeout(registration: AuditedRegistration): boolean {
  const { facts, fields, command, config } = registration;
  if (typeof fields.timeout === "number" || !command || isBackground(registration)) return false;
  return (facts.defaultTimeoutMs ?? config.contract.timeout.defaultMs) > SHORT_DEFAULT_MS;
}

export function* checkTimeout(registration: AuditedRegistration): Generator<Fault> {
  const { facts, fields: { timeout }, event, config: { contract } } = registration;
  if (typeof timeout !== "number") return;
  const { unitMs } = contract.timeout;
  const title = HARNESS_TITLES[contract.name];
  const where = { ...at(registration, "timeout"), severity: "warning" } as const;
  const ms = timeout * unitMs;
  const limitMs = facts.hot ? HOT_LIMIT_MS : LIMIT_MS;
  if (unitMs === 1 && timeout < 1000) {
    yield {
      ...where,
      rule: "timeout-unit",
      // A few hundred milliseconds may be meant, and be enough for a shell script.
      severity: timeout <= 120 || timeout % 60 === 0 ? "error" : "warning",
      message: `${title} counts timeouts in milliseconds, so it kills this hook almost at once and goes ahead.`,
      fix: `Multiply by 1000: ${timeout} seconds is ${timeout * 1000}.`,
    };
  } else if (unitMs === 1000 && timeout >= 1000 && timeout % 500 === 0) {
    yield {
      ...where,
      rule: "timeout-unit",
      message: `${title} counts timeouts in seconds, so this one lets a hook hang a thousand times longer than meant.`,
      fix: `Divide by 1000: ${timeout} milliseconds is ${Math.ceil(timeout / 1000)}.`,
    };
  } else if (facts.maxTimeoutMs && ms > facts.maxTimeoutMs) {
    yield {
      ...where,
      rule: "timeout-excessive",
      message: `${title} gives a ${event} hook ${duration(facts.maxTimeoutMs)} at most, whatever its timeout says.`,
      fix: `Make the hook finish in that time, and set the timeout to ${facts.maxTimeoutMs / unitMs}.`,
    };
  } else if (facts.hook && ms > limitMs && !isBackground(registration)) {
    yield {
      ...where,
      rule: "timeout-excessive",
      message: `A ${event} hook that hangs holds the agent for ${duration(ms)} each time it fires.`,
      fix: `Lower the timeout to ${limitMs / unitMs} or less, and move slow work out of the hook.`,
    };
  }
}
