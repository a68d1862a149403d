/** Runs checks on a mixture of the baseline and the present tree, in a scratch copy. Only the CLI calls this. */
import { BelayError, errorCode, messageOf } from "../../base/errors.ts";
import { lstatOf } from "../../base/files.ts";
import { duration, listed, oneLine, quoted } from "../../base/text.ts";
import type { Baseline } from "../../model/baseline.ts";
import { compareWithBaseline } from "../baseline/changes.ts";
import type { CommandResult } from "../receipts.ts";
import { failuresOf } from "../results/failures.ts";
import type { NamedCommand } from "../run_command.ts";
import type { Tree } from "../tree.ts";
import { inCopy } from "./copy.ts";
import { isFaithful, isInDoubt, isPlainFailure } from "./doubt.ts";
import { KnownResults } from "./known.ts";
import { type MixedTree, mixTrees, type MixtureRecipe } from "./mixed_tree.ts";
import { checkPassesAreOwn, runInCopy } from "./run_in_copy.ts";

export interface MixtureOptions extends MixtureRecipe {
  checks: readonly NamedCommand[];
  /** When to give up, as `Date.now()` counts. */
  deadline: number;
  /** Receives whole lines, each with its line break. */
  progress?(text: string): void;
  /** What the mixture is, such as "the old source". */
  label?: string;
  /** Whether the caller has a reason of its own to doubt a result in the copy. */
  isSurprising?(result: CommandResult): boolean;
}

/** The results are in the order of the checks. `why` is a sentence. */
export type MixtureRun = { trusted: true; results: CommandResult[] } | { trusted: false; why: string };

/** What every step of one call needs. */
interface MixtureContext extends MixtureOptions {
  tree: Tree;
  mixed: MixedTree;
  /** The present tree, as a mixture with nothing swapped. */
  unmixed: MixedTree;
  known: KnownResults;
}

export async function runMixture(tree: Tree, baseline: Baseline, options: MixtureOptions): Promise<MixtureRun> {
  try {
    const comparison = await compareWithBaseline(tree, baseline);
    const mixed = await mixTrees(comparison, options);
    const unmixed = await mixTrees(comparison, { fromBaseline: [] });
    const known = new KnownResults(tree.store, [mixed.hash, unmixed.hash]);
    const context = { ...options, tree, mixed, unmixed, known };

    const lacking = options.checks.filter((check) => !knownResult(context, check));
    const fresh = lacking.length > 0 ? await runTrusted(context, lacking) : undefined;
    const results = options.checks.map((check) => ({
      ...fresh?.get(check) ?? knownResult(context, check)!,
      name: check.name,
    }));
    return { trusted: true, results };
  } catch (error) {
    if (error instanceof BelayError) return { trusted: false, why: error.message };
    if (errorCode(error)) return { trusted: false, why: `The scratch copy could not be made: ${messageOf(error)}` };
    throw error;
  }
}

/** While the real tree lacks something, such as a dependency, so does a copy. Its result holds only for that long. */
function keyOf({ known, unmixed }: MixtureContext, { hash, withoutIgnored }: MixedTree, check: NamedCommand): string[] {
  const present = known.inTree(unmixed.hash, check);
  const unexplained = present && !isPlainFailure(present, unmixed) ? failuresOf(present) : [];
  return [hash, ...withoutIgnored, ...unexplained.map(({ id }) => `fails ${id}`).sort()];
}

function knownResult(context: MixtureContext, check: NamedCommand): CommandResult | undefined {
  const { known, mixed } = context;
  const receipted = mixed.withoutIgnored.length === 0 ? known.inTree(mixed.hash, check) : undefined;
  // A run in the real tree can have failed for a reason that has gone since, such as a missing dependency.
  const isSound = receipted &&
    (failuresOf(receipted).length === 0 || isPlainFailure(receipted, mixed) || isSilent(receipted));
  return isSound ? receipted : known.inCopy(keyOf(context, mixed, check), check);
}

function isSilent({ exitCode, tail }: CommandResult): boolean {
  return exitCode === 1 && tail.trim() === "";
}

/** Throws a `BelayError` unless every result can be trusted. */
async function runTrusted(context: MixtureContext, checks: NamedCommand[]): Promise<Map<NamedCommand, CommandResult>> {
  const { mixed, unmixed, known, label = "a mixture of the old and new tree" } = context;
  const { results, missing } = await runCopy(context, mixed, checks, `on ${label}`);
  // Once a check has shown that it does without these files, their absence is no reason for doubt.
  const withoutMissing = ["without", ...missing];
  const doubted = checks.filter((check) => {
    const result = results.get(check)!;
    const mayNeedMissing = missing.length > 0 && failuresOf(result).length > 0 && !known.inCopy(withoutMissing, check);
    return mayNeedMissing || context.isSurprising?.(result) ||
      isInDoubt(result, mixed, known.inTree(unmixed.hash, check));
  });

  const controlKey = (check: NamedCommand) => ["control", ...keyOf(context, unmixed, check), ...missing];
  const uncontrolled = doubted.filter((check) => !known.inCopy(controlKey(check), check));
  for (const [check, control] of await runControl(context, uncontrolled, missing)) {
    await known.keep(controlKey(check), check, control);
    if (failuresOf(control).length === 0) await known.keep(withoutMissing, check, control);
  }
  for (const [check, result] of results) await known.keep(keyOf(context, mixed, check), check, result);
  return results;
}

/** Runs the checks on a copy of the present tree that lacks what the mixture's did. Throws if that breaks them. */
async function runControl(
  context: MixtureContext,
  checks: NamedCommand[],
  missing: string[],
): Promise<Map<NamedCommand, CommandResult>> {
  if (checks.length === 0) return new Map();
  const { unmixed, known } = context;
  const control = { ...unmixed, withoutIgnored: missing };
  const { results } = await runCopy(context, control, checks, "on an unchanged copy, to see whether copies work");
  for (const [check, result] of results) {
    if (isFaithful(result, known.inTree(unmixed.hash, check))) continue;
    const without = missing.length > 0 ? `, which lacks ${listed(missing.map((path) => quoted(path)))}` : "";
    const reason = reasonFor(result);
    const detail = reason ? ` It says ${quoted(reason)}.` : "";
    throw new BelayError(
      `The check ${quoted(check.name)} does not work in a scratch copy of the tree${without}.${detail}`,
    );
  }
  return results;
}

/** The last line is often only a count of errors. */
function reasonFor({ tests, tail }: CommandResult): string | undefined {
  const lines = tail.trim().split("\n").map((line) => line.trim());
  return tests?.failed[0]?.message || (lines.findLast((line) => /^(?:\w*error|fatal): /i.test(line)) ?? lines.at(-1));
}

/** `missing` is what was left out of the copy, and what the checks did not build again. */
function runCopy(
  { tree, deadline, progress }: MixtureContext,
  mixed: MixedTree,
  checks: NamedCommand[],
  where: string,
): Promise<{ results: Map<NamedCommand, CommandResult>; missing: string[] }> {
  progress?.(`Running ${listed(checks.map(({ name }) => oneLine(name)))} ${where}…\n`);
  return inCopy(tree, mixed, async (copy) => {
    const results = new Map<NamedCommand, CommandResult>();
    for (const check of checks) {
      const result = await runInCopy(check, copy, tree.env, deadline);
      const verdict = failuresOf(result).length > 0 ? "fails" : "passes";
      progress?.(`  ${oneLine(check.name)} ${verdict} there (${duration(result.ms)})\n`);
      results.set(check, result);
    }
    const allPassed = [...results.values()].every((result) => failuresOf(result).length === 0);
    if (allPassed) checkPassesAreOwn(checks, copy);
    const missing = copy.leftOut.filter((path) => !lstatOf(`${copy.relocation.copy}/${path}`));
    return { results, missing };
  });
}
