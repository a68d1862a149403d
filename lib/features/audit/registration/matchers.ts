import { quoted } from "../../../base/text.ts";
import { type Contract, CONTRACTS } from "../../../harness/contract.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { type Matcher, mayMatch, readMatcher, toolsOf } from "../matching.ts";
import { at, type AuditedRegistration } from "../registrations.ts";

type Diagnosis = Pick<Fault, "severity" | "fix"> & { why: string };

/** Names that people give the shell tool and no harness does. */
const SHELL_NICKNAME = /^(?:shell|bash|exec|exec_command|local_shell|unified_exec|shell_command)$/i;
/** A permission rule such as `Bash(git *)`, or a condition such as `tool == "Bash"`. */
const NOT_A_NAME = /^\w+\(.*[ *:./].*\)$|==|&&/;

/** `sharers` are the harnesses that read the same file: a matcher for one of them is not dead on the others. */
export function* checkMatcher(registration: AuditedRegistration, sharers: Contract[]): Generator<Fault> {
  const { matcher = "", facts, event, fields, config: { contract } } = registration;
  const title = HARNESS_TITLES[contract.name];
  if (facts.deadWith && facts.deadWith in fields) {
    const message = `${title} never runs a ${event} handler that has "${facts.deadWith}".`;
    const fix = `Remove "${facts.deadWith}", and test the condition in the script.`;
    yield { ...at(registration, facts.deadWith), rule: "dead-matcher", severity: "error", message, fix };
  }
  const diagnosis = diagnose(matcher, contract, event);
  if (!diagnosis || sharers.some((other) => event in other.events && !diagnose(matcher, other, event))) return;
  const { severity, why, fix } = diagnosis;
  const verdict = severity === "error" ? "never fires" : "may never fire";
  const message = `The ${event} matcher ${quoted(matcher, 80)} ${verdict}: ${why}.`;
  yield { ...at(registration, "matcher"), rule: "dead-matcher", severity, message, fix };
}

function diagnose(text: string, contract: Contract, event: string): Diagnosis | undefined {
  const facts = contract.events[event]!;
  if (!facts.subjects) return undefined;
  const title = HARNESS_TITLES[contract.name];
  const matcher = readMatcher(text, contract, facts);
  if (matcher.kind === "invalid") {
    const why = `${title} cannot compile it as a regular expression`;
    return {
      severity: "error",
      why,
      fix: `Correct the pattern${contract.lookAround ? "" : ", using no look-around"}.`,
    };
  }
  if (facts.subjects === "tools") return diagnoseTools(text, matcher, contract);
  if (mayMatch(matcher, facts.subjects)) return undefined;
  const subjects = facts.subjects.join(", ");
  const why = `${title} ${facts.exactMatcher ? "compares it as a whole with" : "tries it on"} ${subjects}`;
  return {
    severity: "error",
    why,
    fix: "Leave the matcher out, or write one entry for each of those values that you want.",
  };
}

function diagnoseTools(text: string, matcher: Matcher, contract: Contract): Diagnosis | undefined {
  const { shell, edit, mcp, mcpPrefix } = contract.tools;
  const title = HARNESS_TITLES[contract.name];
  const tools = toolsOf(contract);
  if (mayMatch(matcher, tools)) return undefined;
  if (NOT_A_NAME.test(text)) {
    const why = `${title} tries it on the tool's name alone`;
    return { severity: "error", why, fix: "Match only the name, and test the arguments in the script." };
  }

  const names = matcher.kind === "names" ? matcher.names : text.match(/[\w-]+/g) ?? [];
  if (names.some((name) => name.startsWith("mcp"))) {
    if (!mcpPrefix) {
      const fix = "For all tools of a server, write <server>-.*";
      return { severity: "error", why: `${title} names MCP tools <server>-<tool>`, fix };
    }
    const hasPrefix = (name: string) => name === "mcp" || name.startsWith(mcpPrefix) && name[mcpPrefix.length] !== "_";
    const isLive = (name: string) =>
      matcher.kind === "names" ? mcp.test(name) : hasPrefix(name) || mcpPrefix.startsWith(name);
    if (names.some(isLive)) return undefined;
    const server = `${mcpPrefix}<server>${mcpPrefix.slice("mcp".length)}`;
    const why = `${title} names MCP tools ${server}<tool>`;
    return { severity: "error", why, fix: `For all tools of a server, write ${server}.*` };
  }

  const miscased = tools.find((tool) => names.some((name) => name.toLowerCase() === tool.toLowerCase()));
  const isForeign = names.some((name) => SHELL_NICKNAME.test(name)) ||
    Object.values(CONTRACTS).some((other) => toolsOf(other).some((tool) => names.includes(tool)));
  // A pattern may be aimed at the end of an MCP tool's name, or at a tool that only some accounts have.
  if (!miscased && !isForeign && matcher.kind === "pattern" && /[.*+]/.test(text)) return undefined;
  return {
    severity: miscased || isForeign ? "error" : "warning",
    why: `it matches no tool that ${title} is known to have`,
    fix: miscased && !names.includes(miscased)
      ? `Names are case-sensitive: write ${miscased}.`
      : `Use ${title}'s own names, joined by |: ${shell.join("|")} for commands, ${edit.join("|")} for edits.`,
  };
}
