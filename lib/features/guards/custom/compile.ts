/** Makes rules of the `[[rules]]` tables in `belay.toml`. */
import { BelayError } from "../../../base/errors.ts";
import { realPath } from "../../../base/folders.ts";
import { folded } from "../../../base/spelling.ts";
import { oneLine, quoted, withoutTags } from "../../../base/text.ts";
import type { ToolCall } from "../../../harness/event.ts";
import { forAnyServer } from "../../../harness/mcp.ts";
import type { Settings } from "../../../settings/load.ts";
import type { CustomRule } from "../../../settings/rule.ts";
import type { Run } from "../../../shell/effects.ts";
import { commandOf, isKnown } from "../words.ts";
import type { Action, Objection, Rule } from "../rule.ts";
import type { GuardContext } from "../context.ts";
import { matchesPath, matchesWord } from "../../../shell/globs.ts";
import { WAIT_FOR_USER } from "../wording.ts";

/** The time that the rules of one file have for one call. The user's and the project's each have their own. */
const BUDGET_MS = 800;
const MAX_COMPARED = 4096;
const MAX_DEPTH = 8;

type Match = Pick<Objection, "evidence"> & { what: string };

type OwnRule = Settings["rules"][number];

/** The milliseconds that each file's rules have taken on one call. */
export type TimeSpent = Record<OwnRule["source"], number>;

/** The rules of one call share `spent`, so compile them anew for each call. */
export function compileRule(rule: OwnRule, spent: TimeSpent): Rule {
  const { source } = rule;
  return {
    id: rule.id,
    severity: rule.severity === "off" ? "advisory" : rule.severity,
    why: asText(rule.why) ?? `It is a rule in the ${source}'s belay.toml.`,
    fixtures: { ...rule.fixtures, harness: rule.harness?.[0] },
    async judge(action, context) {
      const start = performance.now();
      const checkTime = () => {
        if (spent[source] + performance.now() - start <= BUDGET_MS) return;
        throw new BelayError(`the rules in the ${source}'s belay.toml took over ${BUDGET_MS} ms on one call.`);
      };
      try {
        const match = await matchOf(rule, action, context, checkTime);
        return match && objectionTo(match, rule);
      } finally {
        spent[source] += performance.now() - start;
      }
    },
  };
}

function objectionTo({ evidence, what }: Match, { id, next, severity }: CustomRule): Objection {
  const usualNext = severity === "halt-and-report" ? WAIT_FOR_USER : "Keep to the rule.";
  return {
    evidence,
    happened: `It ${what}.`,
    report: [`The call met their rule ${id}, and why you wanted to make it.`],
    next: asText(next) ?? usualNext,
    summary: `Belay's rule ${id}: the call ${what}.`,
  };
}

/** A cloned repository can bring its own rules, so their words stay text. */
function asText(words: string | undefined): string | undefined {
  return words && withoutTags(oneLine(words, 400));
}

async function matchOf(
  rule: CustomRule,
  action: Action,
  context: GuardContext,
  checkTime: () => void,
): Promise<Match | undefined> {
  const { call } = action;
  const isAny = (patterns: string[], word: string) =>
    patterns.some((pattern) => {
      checkTime();
      return matchesWord(pattern, word.slice(0, MAX_COMPARED));
    });
  const isAt = (patterns: string[] | undefined, path: string, orBelow = false) =>
    patterns?.some((pattern) => {
      checkTime();
      return isAtPlace(pattern, path.slice(0, MAX_COMPARED), context, orBelow);
    });
  const isOfType = (path: string) =>
    rule.file_types?.some((type) => path.toLowerCase().endsWith(type.toLowerCase().replace(/^\*?\.?/, "."))) ?? true;
  const isWanted = ({ program, args }: Run) =>
    isAny(rule.program ?? [], program) &&
    (rule.args ?? []).every((pattern) => args.filter(isKnown).some((word) => isAny([pattern], word)));

  if (rule.harness && !rule.harness.some((name) => name === context.harness)) return;
  if (rule.tool && !toolNames(call).some((name) => isAny(toolPatterns(rule, call), name))) return;
  const run = rule.program && action.runs.find(isWanted);
  if (rule.program && !run) return;

  const namesPaths = Boolean(rule.writes ?? rule.deletes);
  const writes = action.writes.filter(({ path }) => isOfType(path) && (!namesPaths || isAt(rule.writes, path)));
  const deleted = action.deletes.find(({ path, recursive, moved }) =>
    isOfType(path) && (!namesPaths || isAt(rule.deletes, path, recursive || moved))
  );
  const isAboutFiles = namesPaths || rule.file_types !== undefined;
  const path = writes[0]?.path ?? deleted?.path;
  const namesFile = !namesPaths && run?.args.filter(isKnown).some(isOfType);
  if (isAboutFiles && !path && !namesFile) return;

  if (rule.regex) {
    const added = writes.map(({ added = "" }) => added);
    const text = (isAboutFiles && !namesFile ? added : [...ownText(call), ...added]).join("\n");
    if (!text) return;
    // The regex engine is large, and few rules need it.
    const { firstMatch } = await import("./regex.ts");
    const match = firstMatch(rule.regex, text, checkTime);
    if (match === undefined) return;
    const where = isAboutFiles && path ? ` in ${quoted(path, 300)}` : "";
    return { evidence: { match, question: asText(rule.question) ?? "" }, what: `holds ${quoted(match, 80)}${where}` };
  }
  if (isAboutFiles && path) {
    return { evidence: { path }, what: `${writes.length ? "writes" : "deletes"} ${quoted(path, 300)}` };
  }
  if (run) return { evidence: { command: commandOf(run) }, what: `runs ${quoted(commandOf(run), 300)}` };
  return { evidence: { tool: call.name }, what: `uses the tool ${quoted(call.name)}` };
}

/** Harnesses spell an MCP tool's name differently, so it also goes by one spelling in all of them. */
function toolNames({ name, mcp }: ToolCall): string[] {
  return mcp?.server ? [name, `mcp__${mcp.server}__${mcp.tool}`] : [name];
}

/** A server whose name is unknown could be any, so the rules for every server apply to it. */
function toolPatterns({ tool = [] }: CustomRule, { mcp }: ToolCall): string[] {
  return mcp && !mcp.server ? tool.map(forAnyServer) : tool;
}

/** The text of a call besides the lines that it adds to files. */
function ownText(call: ToolCall): string[] {
  if (call.kind === "shell") return [call.command];
  return call.kind === "edit" || call.kind === "patch" ? [] : stringsIn(call.input, MAX_DEPTH);
}

function stringsIn(value: unknown, depth: number): string[] {
  if (typeof value === "string") return [value];
  if (!value || typeof value !== "object" || depth === 0) return [];
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth - 1));
}

/** As in `.gitignore`, a pattern is relative to the project, and one without a slash fits at any depth there. */
function isAtPlace(pattern: string, path: string, context: GuardContext, orBelow: boolean): boolean {
  const matches = (glob: string, target: string) =>
    context.ignoresSpelling()
      ? matchesPath(folded(glob), folded(target), { orBelow })
      : matchesPath(glob, target, { orBelow });
  const [, anchor, rest = ""] = /^(~\/|\/|\.\/)?(.*)$/s.exec(pattern) ?? [];
  if (anchor === "/" || anchor === "~/") {
    const whole = anchor === "/" ? pattern : `${context.home}/${rest}`;
    const fixed = /^[^*?[{]*(?=\/|$)/.exec(whole)?.[0] ?? "";
    return matches(realPath(fixed || "/") + whole.slice(fixed.length), path);
  }
  const root = context.worktree()?.root ?? context.root;
  if (!path.startsWith(`${root}/`)) return false;
  return matches(anchor || /\/./.test(rest) ? rest : `**/${rest}`, path.slice(root.length));
}
