import { lines, plural } from "../base/text.ts";
import { type RuleTest, testRules } from "../features/guards/fixtures.ts";
import { ruleOverview } from "../features/guards/overview.ts";
import type { Command, CommandContext } from "./command.ts";

const test: Command = {
  summary: "Test every rule on its example calls (fixtures)",
  access: "reads",
  details: "It fails on a wrong verdict, or if a rule lacks a `clean` or a `flagged` fixture.\n" +
    "A rule that flags a shell command also needs an `unknown` one: a command whose target cannot be known.",
  async run(context) {
    const { entries, problems } = await ruleOverview(context.cwd, context.env);
    const results = await testRules(entries.map(({ rule }) => rule), context.env);
    const failed = results.filter((result) => result.problems.length);
    const ok = !failed.length && !problems.length;
    const rows = results.map((result) => describeTest(result, context));
    const total = `${plural(results.length - failed.length, "rule")} passed, ${failed.length} failed.`;
    return { ok, text: lines(...rows, total, ...problems.map(asError)), json: { ok, results, problems } };
  },
};

export const command: Command = {
  summary: "List the guards' rules, built in and your own",
  access: "reads",
  subcommands: { test },
  async run(context) {
    const { entries, problems, warnings } = await ruleOverview(context.cwd, context.env);
    const rules = entries.map(({ rule: { id, why, fixtures }, level, source }) => (
      { id, severity: level, source, why, fixtures }
    ));
    const width = Math.max(...rules.map(({ id }) => id.length));
    const rows = rules.map(({ id, severity, source, why }) =>
      `${id.padEnd(width)}  ${severity.padEnd(15)}  ${source.padEnd(8)}  ${context.paint("dim", why)}`
    );
    return {
      ok: !problems.length,
      text: lines(...rows, ...warnings.map((warning) => `Warning: ${warning}`), ...problems.map(asError)),
      json: { rules, warnings, problems },
    };
  },
};

function describeTest({ id, fixtures, problems }: RuleTest, context: CommandContext): string {
  if (!problems.length) return `${context.paint("green", "ok")}    ${id} (${plural(fixtures, "fixture")})`;
  return lines(`${context.paint("red", "FAIL")}  ${id}`, ...problems.map((problem) => `      ${problem}`));
}

function asError(problem: string): string {
  return `Error: ${problem}.`;
}
