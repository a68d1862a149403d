/** Reads the `hooks` table, whose shape the harnesses share, as one of them would. */
import { quoted } from "../base/text.ts";
import { type ConfigFormat, type ConfigText, type KeyPath, parseConfig } from "./config_text.ts";
import type { HookRules } from "./parts/contract.ts";
import { dig } from "./payload.ts";

/** One handler that the harness would load. */
export interface ConfiguredHandler {
  event: string;
  matcher?: string;
  /** Its keys as they are written, and those that a shorthand stands for. */
  fields: Record<string, unknown>;
  /** The line of the handler's group's matcher, or of one of its own keys. */
  lineOf(key: string): number;
}

export interface Flaw {
  line: number;
  /** A clause that starts in lower case. */
  reason: string;
  fix: string;
  /** Otherwise only this entry is skipped. */
  dropsFile: boolean;
}

export interface Hooks {
  handlers: ConfiguredHandler[];
  flaws: Flaw[];
  unknownEvents: { name: string; line: number; hasEntries: boolean }[];
}

interface Problem {
  at: KeyPath;
  reason: string;
  fix: string;
  /** Something is merely lost, which drops no file. */
  inert?: boolean;
}

const GROUP_FIX = 'Write each entry as {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.';

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeOf(value) === "object";
}

/** `table` is where the events are, for a manifest that holds them inline; otherwise the whole file is judged. */
export function readHooks(contract: HookRules, config: ConfigText, table?: KeyPath): Hooks {
  const hooks: Hooks = { handlers: [], flaws: [], unknownEvents: [] };
  const note = ({ at, reason, fix, inert }: Problem, strict: boolean) =>
    hooks.flaws.push({ line: config.lineOf(at), reason, fix, dropsFile: strict && !inert });
  if (config.syntaxError) hooks.flaws.push({ ...config.syntaxError, fix: "Correct the syntax.", dropsFile: true });
  if (config.value === undefined) return hooks;
  for (const problem of table ? [] : fileProblems(contract, config)) note(problem, true);

  const base = table ?? ["hooks"];
  const events = dig(config.value, ...base);
  for (const [event, groups] of Object.entries(isTable(events) ? events : {})) {
    const at = [...base, event];
    if (contract.reservedKeys.includes(event)) continue;
    if (!Object.hasOwn(contract.events, event)) {
      const hasEntries = typeof groups === "object" && Object.keys(groups ?? {}).length > 0;
      hooks.unknownEvents.push({ name: event, line: config.lineOf(at), hasEntries });
      continue;
    }
    const strict = contract.strictEvents === "all" || contract.strictEvents.includes(event);
    if (!Array.isArray(groups)) note({ at, reason: `${event} is not a list`, fix: GROUP_FIX }, strict);
    else {
      for (const entry of groups.flatMap((group, index) => readGroup(contract, config, event, group, [...at, index]))) {
        if ("reason" in entry) note(entry, strict);
        else hooks.handlers.push(entry);
      }
    }
  }
  return hooks;
}

/** Why a harness would load no hook at all from a config file with this text, or `undefined` if it would load it. */
export function whyDropped(
  contract: HookRules,
  text: string,
  format: ConfigFormat = "json",
): { line: number; reason: string } | undefined {
  const { flaws } = readHooks(contract, parseConfig(text, format, contract.acceptsComments));
  const flaw = flaws.find(({ dropsFile }) => dropsFile);
  return flaw && { line: flaw.line, reason: flaw.reason };
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

function* fileProblems(contract: HookRules, config: ConfigText): Generator<Problem> {
  const { value, format, hasByteOrderMark, repeated = [] } = config;
  if (hasByteOrderMark && !contract.acceptsByteOrderMark) {
    yield { at: [], reason: "it starts with a byte-order mark", fix: "Save it as UTF-8 without one." };
  }
  for (const at of repeated.filter((path) => path[0] === "hooks" && /^[a-z]/i.test(String(path.at(-1))))) {
    const inert = !contract.rejectsRepeatedKeys;
    const reason = `the key ${quoted(String(at.at(-1)), 40)} is repeated${inert ? ", and only the last counts" : ""}`;
    yield { at, reason, fix: "Merge the two.", inert };
  }
  if (!isTable(value)) return yield { at: [], reason: "it is not an object", fix: 'Write it as {"hooks": {…}}.' };
  const allowed = format === "json" ? contract.topLevelKeys : undefined;
  const unknown = Object.keys(value).filter((key) => allowed && !allowed.includes(key));
  if (unknown.length) {
    yield {
      at: unknown.slice(0, 1),
      reason: `it has ${unknown.slice(0, 5).map((key) => quoted(key, 40)).join(", ")} at the top level`,
      fix: `Keep only ${allowed?.join(" and ")} there.`,
    };
  }
  for (const [key, type] of Object.entries({ hooks: "object", ...contract.settingTypes })) {
    if (value[key] === undefined || typeOf(value[key]) === type) continue;
    yield { at: [key], reason: `${key} is of type ${typeOf(value[key])}`, fix: `Give ${key} a value of type ${type}.` };
  }
}

function readGroup(
  contract: HookRules,
  config: ConfigText,
  event: string,
  group: unknown,
  at: KeyPath,
): (ConfiguredHandler | Problem)[] {
  const isHandler = contract.shorthand && isTable(group) && group.hooks === undefined;
  const members = isHandler ? [group] : dig(group, "hooks");
  if (!isTable(group) || !Array.isArray(members)) {
    const inert = contract.groupsMayBeBare && isTable(group) && group.hooks === undefined;
    return [{ at, reason: `an entry of ${event} has no list of hooks`, fix: GROUP_FIX, inert }];
  }
  const matcher = group.matcher ?? undefined;
  if (matcher !== undefined && typeof matcher !== "string") {
    return [{ at: [...at, "matcher"], reason: `a matcher of ${event} is not a string`, fix: GROUP_FIX }];
  }
  return members.map((value, index) => {
    const own = isHandler ? at : [...at, "hooks", index];
    const { fields, writtenKey } = spellOut(contract, isTable(value) ? value : {});
    const problem = handlerProblem(contract, fields);
    if (problem) return { ...problem, at: [...own, ...problem.at], reason: `a handler of ${event} ${problem.reason}` };
    const lineOf = (key: string) => config.lineOf([...(key === "matcher" ? at : own), writtenKey(key)]);
    return { event, matcher, fields, lineOf };
  });
}

/** A handler's fields under their usual keys, and the key under which each was written. */
function spellOut({ shorthand }: HookRules, written: Record<string, unknown>) {
  const writtenKey = (key: string) => shorthand?.keys[key]?.find((other) => other in written) ?? key;
  if (!shorthand) return { fields: written, writtenKey };
  const usual = Object.keys(shorthand.keys).map((key) => [key, written[writtenKey(key)]]);
  const fields: Record<string, unknown> = { type: shorthand.type, ...written, ...Object.fromEntries(usual) };
  return { fields, writtenKey };
}

function handlerProblem(contract: HookRules, fields: Record<string, unknown>): Problem | undefined {
  const { type, command, timeout } = fields;
  if (typeof type !== "string" || !contract.handlerTypes.includes(type)) {
    const reason = typeof type === "string" ? `has the unknown type ${quoted(type, 40)}` : "has no type";
    return { at: ["type"], reason, fix: 'Write it as {"type": "command", "command": "…"}.' };
  }
  if (type === "command" && typeof command !== "string") {
    return { at: ["command"], reason: "has no command string", fix: "Give the command as one string." };
  }
  for (const [key, wanted] of Object.entries(contract.optionTypes ?? {})) {
    if (fields[key] === undefined || fields[key] === null || typeOf(fields[key]) === wanted) continue;
    return {
      at: [key],
      reason: `has ${key} of type ${typeOf(fields[key])}`,
      fix: `Give ${key} a value of type ${wanted}.`,
    };
  }
  const { whole } = contract.timeout;
  const isValid = typeof timeout === "number" && (whole ? Number.isInteger(timeout) && timeout >= 0 : timeout > 0);
  if (timeout === undefined || timeout === null || isValid) return undefined;
  const wanted = `a positive ${whole ? "whole " : ""}number`;
  return { at: ["timeout"], reason: `has a timeout that is not ${wanted}`, fix: `Make the timeout ${wanted}.` };
}
