import { randomId } from "../base/digest.ts";
import { maskSecrets } from "../base/secrets.ts";
import { duration, listed, oneLine, quoted } from "../base/text.ts";
import type { Source } from "../source/mod.ts";
import { pushBounded } from "../state/schema.ts";
import { runProcess } from "./process.ts";
import { type CommandResult, type Receipt, writeReceipt } from "./receipts.ts";
import { isStoredCommand, storedCommand } from "./stored_command.ts";
import { hashWithout, sourceOf, type Tree, treeDocument, type TreeRecord } from "./tree.ts";

export interface RunOptions {
  onOutput(text: string): void;
  /** For each command. */
  timeoutMs: number;
}

type Named = { name: string; command: string };

/** Runs commands at the top of the tree and stores a receipt. If the source changes meanwhile, they run once more. */
export async function runChecks(tree: Tree, commands: Named[], options: RunOptions): Promise<Receipt> {
  let run = await runOnce(tree, commands, options);
  if (run.unsteady.length) {
    options.onOutput(
      `The source changed during the run (${listed(run.unsteady.map((path) => quoted(path)))}). Once more:\n`,
    );
    run = await runOnce(tree, commands, options);
  }
  const receipt = { id: `${run.startedAt.toString(36)}-${randomId()}`, root: tree.root, ...run };
  await writeReceipt(tree.store, receipt);
  await treeDocument(tree).update((record) => {
    record.runs = record.runs.filter((known) =>
      !commands.some(({ command }) => isStoredCommand(known.command, command))
    );
    for (const { command, exitCode } of receipt.unsteady.length ? [] : receipt.results) {
      pushBounded(record.runs, { command, exitCode, source: receipt.source, receipt: receipt.id }, 200);
    }
  });
  return receipt;
}

async function runOnce(tree: Tree, commands: Named[], options: RunOptions): Promise<Omit<Receipt, "id" | "root">> {
  const startedAt = Date.now();
  const before = await (await sourceOf(tree)).files();
  const results: CommandResult[] = [];
  for (const command of commands) results.push(await runOne(command, tree.root, options));
  const after = await sourceOf(tree);
  const { outputs, unsteady } = await sortChanges(before, after, tree);
  return { startedAt, results, unsteady: unsteady.slice(0, 50), source: await hashWithout(outputs, after) };
}

async function runOne({ name, command }: Named, cwd: string, options: RunOptions): Promise<CommandResult> {
  options.onOutput(`▶ ${oneLine(name)}: ${oneLine(maskSecrets(command))}\n`);
  const { exitCode, ms, tail, ended } = await runProcess(command, { cwd, ...options });
  const verdict = ended ? "ran out of time" : exitCode ? `failed with exit code ${exitCode}` : "passed";
  const breakLine = tail && !tail.endsWith("\n") ? "\n" : "";
  options.onOutput(`${breakLine}${exitCode ? "✗" : "✓"} ${oneLine(name)} ${verdict} (${duration(ms)})\n`);
  return { name, command: storedCommand(command), exitCode, ms, tail };
}

/** Tells the files that the run put out from changes to the source, and records the former. */
async function sortChanges(
  before: Map<string, string>,
  after: Source,
  tree: Tree,
): Promise<{ outputs: TreeRecord["outputs"]; unsteady: string[] }> {
  const now = await after.files();
  const changed = new Set([...before.keys(), ...now.keys()].filter((path) => before.get(path) !== now.get(path)));
  const untracked = changed.size ? await after.untracked() : new Set<string>();
  return await treeDocument(tree).update((record) => {
    const known = new Map(Object.entries(record.outputs));
    const isOutput = (path: string) =>
      now.has(path) ? untracked.has(path) && (known.has(path) || !before.has(path)) : known.has(path);
    const kept = [...now].filter(([path, id]) => changed.has(path) ? isOutput(path) : known.get(path) === id);
    record.outputs = Object.fromEntries(kept);
    return { outputs: record.outputs, unsteady: [...changed].filter((path) => !isOutput(path)) };
  });
}
