/** What the receipts say about the present source. */
import { BelayError } from "../../base/errors.ts";
import { entriesOf } from "../../base/files.ts";
import { quoted } from "../../base/text.ts";
import { DOCUMENT_ENDING } from "../../state/names.ts";
import { StateError } from "../../state/store.ts";
import type { CommandRunner, TreeEvidence } from "../evidence.ts";
import { type CommandResult, readReceipt, type Receipt } from "../receipts.ts";
import { isStoredCommand } from "../stored_command.ts";
import type { Tree } from "../tree.ts";

/** Each check's latest result on the present source. Those that have none are run first. */
export async function presentResults(
  evidence: TreeEvidence,
  runner: CommandRunner,
  only?: string[],
): Promise<CommandResult[]> {
  const { checks, obstacles } = await evidence.checks();
  if (obstacles.length) throw new BelayError(obstacles.join("\n"));
  const readStates = async () => (await evidence.status()).checks.filter(({ name }) => only?.includes(name) ?? true);
  const states = await readStates();
  const unrun = checks.filter((check) => states.some(({ name, state }) => name === check.name && state === "unrun"));
  if (unrun.length) await evidence.run(runner, unrun, "check");

  const { store, root } = evidence.tree;
  return (await readStates()).map(({ name, command, receipt }) => {
    const results = receipt ? readReceipt(store, receipt, root).results : [];
    const result = results.findLast((result) => isStoredCommand(result.command, command));
    if (!result) throw new BelayError(`The source changed while the check ${quoted(name)} ran, so it shows nothing.`);
    return { ...result, name };
  });
}

/** The kept receipts that vouch for `source` in this tree. */
export function receiptsOn({ store, root }: Tree, source: string): Receipt[] {
  const names = entriesOf(store.path("receipts")).map(({ name }) => name);
  return names.filter((name) => name.endsWith(DOCUMENT_ENDING)).sort().flatMap((name) => {
    try {
      const receipt = readReceipt(store, name, root);
      return receipt.root === root && receipt.source === source && !receipt.unsteady.length ? [receipt] : [];
    } catch (error) {
      // Like a missing receipt, a damaged one vouches for nothing.
      if (error instanceof StateError) return [];
      throw error;
    }
  });
}
