import { projectRoot } from "../base/repository.ts";
import { lines, plural, quoted } from "../base/text.ts";
import { catalogue, type CatalogueEntry } from "../features/guards/catalogue.ts";
import { unreachableTools } from "../features/guards/custom/reach.ts";
import { testRules } from "../features/guards/fixtures.ts";
import { loadSettings, type Settings } from "../settings/load.ts";
import type { Command, CommandContext } from "./command.ts";

const test: Command = {
  summary: "Judge every rule's fixtures; fail on a wrong verdict or a missing kind",
  details: "A rule needs a clean and a flagged fixture. One that flags a shell command also needs an unknown one.",
  async run(context) {
    const { settings, entries } = await load(context);
    const results = await testRules(entries.map(({ rule }) => rule), context.env);
    const failed = results.filter(({ problems }) => problems.length);
    const ok = !failed.length && !settings.problems.length;
    const rows = results.map(({ id, fixtures, problems }) =>
      problems.length
        ? lines(`${context.paint("red", "FAIL")}  ${id}`, ...problems.map((problem) => `      ${problem}`))
        : `${context.paint("green", "ok")}    ${id} (${plural(fixtures, "fixture")})`
    );
    const total = `${plural(results.length - failed.length, "rule")} passed, ${failed.length} failed.`;
    return {
      ok,
      text: lines(...rows, total, ...errorsIn(settings)),
      json: { ok, results, problems: settings.problems },
    };
  },
};

export const command: Command = {
  summary: "List the guards' rules, built in and your own",
  subcommands: { test },
  async run(context) {
    const { settings, entries } = await load(context);
    const rules = entries.map(({ rule: { id, why, fixtures }, level, source }) => (
      { id, severity: level, source, why, fixtures }
    ));
    const width = Math.max(...rules.map(({ id }) => id.length));
    const warnings = warningsOn(settings);
    return {
      ok: !settings.problems.length,
      text: lines(
        ...rules.map(({ id, severity, source, why }) =>
          `${id.padEnd(width)}  ${severity.padEnd(15)}  ${source.padEnd(8)}  ${context.paint("dim", why)}`
        ),
        ...warnings.map((warning) => `Warning: ${warning}`),
        ...errorsIn(settings),
      ),
      json: { rules, warnings, problems: settings.problems },
    };
  },
};

async function load({ cwd, env }: CommandContext): Promise<{ settings: Settings; entries: CatalogueEntry[] }> {
  const settings = await loadSettings(projectRoot(cwd), env);
  return { settings, entries: await catalogue(settings) };
}

function errorsIn({ problems }: Settings): string[] {
  return problems.map((problem) => `Error: ${problem}.`);
}

function warningsOn({ rules, ignored, features }: Settings): string[] {
  const unreachable = rules.flatMap((rule) =>
    unreachableTools(rule).map((tool) =>
      `${rule.id} never sees ${quoted(tool)}: no installed matcher delivers that tool.`
    )
  );
  const weakening = ignored.filter((key) => key.includes("guards"))
    .map((key) => `the project's ${key} is ignored, as your own belay.toml does not set guards.project_may_weaken.`);
  return [...features.guards ? [] : ["features.guards is false, so no rule applies."], ...unreachable, ...weakening];
}
