import { randomId } from "../base/digest.ts";
import { isInside, realPath } from "../base/folders.ts";
import { pushBounded } from "../base/lists.ts";
import { listed, quoted } from "../base/text.ts";
import { commandLine } from "../model/pins.ts";
import { hashWithoutOutputs, type Source } from "../tree/source.ts";
import { collectAgentEdits } from "./agent_edits.ts";
import { type Disturbance, disturbancesIn, expectedAfter, outputHabit } from "./attribute.ts";
import { TreeObserver } from "./observe.ts";
import { type CommandResult, newLogPath, type Receipt, writeReceipt } from "./receipts.ts";
import { type NamedCommand, runCheck, type RunOptions } from "./run_command.ts";
import { isStoredCommand } from "./stored_command.ts";
import { scopeHash, sourceOf, type Tree, treeDocument, type TreeRecord } from "./tree.ts";

/** One run of all the commands. */
interface Attempt {
  /** That of its receipt. */
  id: string;
  startedAt: number;
  results: CommandResult[];
  after: Source;
  disturbances: Disturbance[];
  /** The files that appeared during it, other than by the agent's hand. */
  created: string[];
  gitMoved: boolean;
}

const KEPT_HABITS = 20_000;
/** Time for reading the tree, on top of the commands' own limits. */
const READING_MS = 120_000;

/** Runs commands in the tree and stores a receipt. If the source changes meanwhile, they run once more. */
export async function runChecks(tree: Tree, commands: NamedCommand[], options: RunOptions): Promise<Receipt> {
  let attempt = await runOnce(tree, commands, options);
  let { outputs, unsteady } = await recordDisturbances(tree, attempt);
  // A command that had to be ended would take as long again.
  const hung = attempt.results.some(({ ended }) => ended);
  if (unsteady.length && !hung) {
    const names = listed(unsteady.map((path) => quoted(path)));
    options.onOutput?.(`Files were written during the run (${names}), so it does not count. Once more:\n`);
    const first = attempt;
    attempt = await runOnce(tree, commands, options);
    ({ outputs, unsteady } = await recordDisturbances(tree, attempt, first));
  }
  const { id, startedAt, results, after } = attempt;
  const source = await hashWithoutOutputs(after, outputs);
  for (const [index, { dependsOn }] of commands.entries()) {
    if (dependsOn) results[index]!.scope = await scopeHash(after, outputs, dependsOn);
  }
  const receipt = { id, root: tree.root, startedAt, results, unsteady, source };
  await writeReceipt(tree.store, receipt);
  await treeDocument(tree).update((record) => {
    record.runs = record.runs.filter((known) =>
      !commands.some((check) => isStoredCommand(known.command, commandLine(check)))
    );
    for (const { command, exitCode } of receipt.unsteady.length ? [] : receipt.results) {
      pushBounded(record.runs, { command, exitCode, source: receipt.source, receipt: receipt.id }, 200);
    }
  });
  return receipt;
}

async function runOnce(tree: Tree, commands: NamedCommand[], options: RunOptions): Promise<Attempt> {
  const startedAt = Date.now();
  const id = `${startedAt.toString(36)}-${randomId()}`;
  const endCollecting = await collectAgentEdits(tree.store, commands.length * options.timeoutMs + READING_MS);
  const before = await (await sourceOf(tree)).files();
  const { outputs, appeared } = treeDocument(tree).readOrEmpty();
  const unchangedSince = Object.keys(appeared).filter((path) => appeared[path] === before.get(path));
  const possibleOutputs = new Set([...Object.keys(outputs), ...unchangedSince]);

  const observer = new TreeObserver(tree, before, possibleOutputs);
  const results: CommandResult[] = [];
  let source: Source;
  let agentEdits: string[];
  try {
    for (const [index, command] of commands.entries()) {
      const log = newLogPath(tree.store, id, index);
      results.push(await runCheck(command, { ...options, root: tree.root, env: tree.env, log }));
    }
    source = await sourceOf(tree);
  } finally {
    await observer.stop();
    agentEdits = await endCollecting();
  }

  const observation = await observer.observation();
  const after = await source.files();
  const root = realPath(tree.root);
  const isAgentEdit = (path: string) => agentEdits.some((edited) => isInside(edited, `${root}/${path}`));
  const untracked = await source.untracked();
  const disturbances = disturbancesIn({ ...observation, before, after, untracked, possibleOutputs, isAgentEdit });
  const created = [...after.keys()].filter((path) => !before.has(path) && !isAgentEdit(path));
  return { id, startedAt, results, after: source, disturbances, created, gitMoved: observation.gitMoved };
}

/** Records the habits and outputs that a run has shown, and names the files whose change voids it. */
async function recordDisturbances(
  tree: Tree,
  { disturbances, gitMoved, after, created }: Attempt,
  first?: Attempt,
): Promise<{ outputs: TreeRecord["outputs"]; unsteady: string[] }> {
  const files = await after.files();
  return await treeDocument(tree).update((record) => {
    const expected = new Set([...record.habits, ...expectedAfter(first?.disturbances ?? [])]);
    // A stash may have touched the very files that the checks rewrite.
    const isOwn = ({ habit }: Disturbance) => !gitMoved && habit !== undefined && expected.has(habit);
    const own = disturbances.filter(isOwn);
    const shown = new Set(own.flatMap(({ habit }) => habit ?? []));
    record.habits = [...new Set([...record.habits, ...shown])].slice(-KEPT_HABITS);

    const outputs = new Map(Object.entries(record.outputs));
    for (const [path, id] of Object.entries(record.appeared)) {
      if (shown.has(outputHabit(path))) outputs.set(path, id);
    }
    for (const { path, habit } of own) {
      if (habit === outputHabit(path)) outputs.set(path, files.get(path) ?? "");
    }
    record.outputs = Object.fromEntries([...outputs].filter(([path, id]) => files.get(path) === id));
    // A void run has not shown whether the earlier files are output.
    const undecided = own.length < disturbances.length ? Object.keys(record.appeared) : [];
    const appeared = [...undecided, ...created].filter((path) => files.has(path));
    record.appeared = Object.fromEntries(appeared.map((path) => [path, files.get(path) ?? ""]));

    const unsteady = disturbances.filter((disturbance) => !isOwn(disturbance)).map(({ path }) => path);
    return { outputs: record.outputs, unsteady: unsteady.slice(0, 50) };
  });
}
