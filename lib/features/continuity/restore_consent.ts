/** When a restore needs a person's agreement. */
import { BelayError } from "../../base/errors.ts";
import { listed } from "../../base/text.ts";
import type { BranchSwitch } from "../../checkpoint/branch.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { CheckpointedTree } from "./checkpointed_tree.ts";
import { sessionsAtWork } from "./neighbours.ts";
import { describeRestore, describeSwitch, type RestoredFiles } from "./restore_wording.ts";
import { describeSession } from "./wording.ts";

export interface RestoreDialogue {
  /** The user agreed beforehand, with `--yes`. */
  hasAgreed: boolean;
  show(text: string): void;
  /** `undefined` where there is no terminal to ask in. */
  confirm(question: string): boolean | undefined;
}

export interface RestorePreview {
  target: Checkpoint;
  files: RestoredFiles;
  /** Set if another branch is checked out than at the checkpoint. */
  switched?: BranchSwitch;
}

const DECLINED = "Nothing was restored.";

/** Shows what would change, and throws unless the restore may go ahead. */
export function seekConsent(tree: CheckpointedTree, preview: RestorePreview, dialogue: RestoreDialogue): void {
  const { target, files, switched } = preview;
  const description = describeRestore(files);
  if (description) dialogue.show(`${description}\n`);
  if (files.restored.length === 0 && files.removed.length === 0) return;
  if (dialogue.hasAgreed) {
    if (switched) dialogue.show(`${describeSwitch(switched)}\n`);
    return;
  }
  if (switched) confirmSwitch(switched, dialogue);

  const others = sessionsAtWork(tree.vault.root, tree.env).filter(({ id }) => id !== tree.session?.id);
  if (others.length === 0) {
    const shouldAsk = files.removed.length > 0 && !switched;
    if (shouldAsk && dialogue.confirm("Restore?") === false) throw new BelayError(DECLINED);
    return;
  }

  const warning = `At work in this tree: ${listed(others.map(describeSession))}.`;
  const answer = dialogue.confirm(`${warning} Restore all the same?`);
  if (answer === false) throw new BelayError(DECLINED);
  // A script with no session of its own acts for the one whose checkpoint it restores.
  const own = tree.session?.id ?? target.session ?? others[0]?.id;
  if (answer || others.every(({ id }) => id === own)) return;
  throw new BelayError(
    `${DECLINED} ${warning} A restore would undo another session's edits too. ` +
      "Ask the user, and if they agree, run this again with --yes.",
  );
}

/** Throws unless an undo may go ahead. It sets back one turn's files only, so other sessions lose no more than `overwritten`. */
export function seekUndoConsent({ switched }: RestorePreview, overwritten: string[], dialogue: RestoreDialogue): void {
  if (dialogue.hasAgreed) {
    if (switched) dialogue.show(`${describeSwitch(switched)}\n`);
    return;
  }
  if (switched) return confirmSwitch(switched, dialogue);
  const answer = dialogue.confirm("Take this turn back?");
  if (answer === false) throw new BelayError(DECLINED);
  if (answer || overwritten.length === 0) return;
  throw new BelayError(
    `${DECLINED} Later edits would be set back too. Ask the user, and if they agree, run this again with --yes.`,
  );
}

function confirmSwitch(switched: BranchSwitch, dialogue: RestoreDialogue): void {
  const answer = dialogue.confirm(`${describeSwitch(switched)} Restore all the same?`);
  if (answer === false) throw new BelayError(DECLINED);
  if (answer) return;
  throw new BelayError(
    `${DECLINED} ${describeSwitch(switched)} ` +
      "Switch back first, or ask the user, and if they agree, run this again with --yes.",
  );
}
