import { BelayError, isWriteDenied, messageOf } from "../../base/errors.ts";
import { bullets, lines, listed, plural, quoted } from "../../base/text.ts";
import type { Shadow } from "../../tree/shadow.ts";
import { type BranchSwitch, switchSince } from "../../checkpoint/branch.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import { planRestore, type RestorePlan } from "../../checkpoint/restore.ts";
import { saveCheckpoint } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { sessionsAtWork } from "../../features/continuity/neighbours.ts";
import { reviveWork } from "../../features/continuity/revive.ts";
import { rewindWork } from "../../features/continuity/rewind.ts";
import { sessionsIn } from "../../features/continuity/trees.ts";
import { beforeRestoring, describeSession } from "../../features/continuity/wording.ts";
import { attachWork } from "../../features/continuity/work_files.ts";
import { StateError } from "../../state/store.ts";
import type { Command, CommandContext } from "../command.ts";
import { fileName } from "./describe.ts";
import { namedCheckpoint, pathsIn, type Place, placeOf } from "./place.ts";

export const restore: Command = {
  summary: "Put the files, and the cycle's phase and plan, back as they were at a checkpoint",
  usage: "<id> [paths]",
  details:
    "Saves the present first, so it can be undone. Files made since are removed; ignored files are left alone.\n" +
    "With paths, only those are restored.",
  args: [1, Infinity],
  flags: {
    "dry-run": { help: "Only say what would change" },
    yes: { help: "Do not ask, even after a branch switch or while another session is at work in this tree" },
  },
  async run(context) {
    const place = await placeOf(context);
    const { vault } = place;
    const [id = "", ...words] = context.args;
    const target = namedCheckpoint(vault, id, context);
    const paths = pathsIn(vault, words, context.cwd);
    const isDry = context.flag("dry-run");
    const switched = await switchSince(target, vault.root, vault.env);
    if (!isDry) await savePresent(place, target);
    return await vault.read(async (shadow) => {
      const present = await takeSnapshot(vault, shadow);
      const plan = await planRestore(shadow, present, target, paths);
      const json = { id: target.id, ...outcomeOf(plan), switched: switched ?? null };
      if (isDry) {
        const description = describePlan(plan) || `No file differs from checkpoint ${target.id}.`;
        return { text: lines(description, switched && describeSwitch(switched)), json };
      }
      const undo = vault.list().find(({ tree, partial }) => tree === present.tree && !partial);
      if (!undo) throw new BelayError(unsavedPresent(context.hint(`checkpoint restore ${target.id}`)));
      seekConsent(plan, place, target, switched, context);
      const undoHint = `To undo: ${context.hint(`checkpoint restore ${undo.id}`)}`;
      const workflow = await plan.apply().then(() => paths.length > 0 ? [] : restoreWork(shadow, place, target))
        .catch((cause) =>
          Promise.reject(new BelayError(`${messageOf(cause)}\nThe restore did not finish. ${undoHint}`))
        );
      const counts = `${plural(json.restored.length, "file")} written, ${json.removed.length} removed`;
      return {
        text: lines(`Restored checkpoint ${target.id}: ${counts}.`, ...workflow, undoHint),
        json: { ...json, undo: undo.id },
      };
    });
  },
};

/** A sandbox forbids this, but there the hook before the command has done it. */
async function savePresent({ vault, session }: Place, target: Checkpoint): Promise<void> {
  const attach = () => attachWork(vault.root, vault.env, session);
  await saveCheckpoint(vault, { why: beforeRestoring(target.id), session: session?.id, attach })
    .catch((error) => isWriteDenied(error) || Promise.reject(error));
}

function unsavedPresent(command: string): string {
  return "Nothing was restored, because the present files are in no checkpoint and this command could not save them: " +
    "it may not write to Belay's state folder, or they are still changing. " +
    `Run \`${command}\` as a command of its own, so that the hook before it can save them.`;
}

function outcomeOf({ changes, spared }: RestorePlan): Record<"restored" | "removed" | "spared", string[]> {
  const paths = (removed: boolean) =>
    changes.filter(({ kind }) => (kind === "removed") === removed).map(({ path }) => path);
  return { restored: paths(false), removed: paths(true), spared };
}

function describePlan(plan: RestorePlan): string {
  const { restored, removed, spared } = outcomeOf(plan);
  return lines(
    restored.length > 0 && `To write: ${listed(restored.map(fileName), 20)}`,
    removed.length > 0 && `To remove, as made since:\n${bullets(removed.map(fileName))}`,
    spared.length > 0 && `Left alone, as ignored or too large then or now: ${listed(spared.map(fileName), 20)}`,
  );
}

function describeSwitch({ from, to }: BranchSwitch): string {
  return `The checkpoint was taken on ${quoted(from)}, and ${quoted(to)} is checked out now. ` +
    "A restore does not switch back: it lays the old files over this branch.";
}

/** Throws unless the user agrees to a restore on another branch. */
function confirmSwitch(switched: BranchSwitch, context: CommandContext): void {
  const answer = context.confirm(`${describeSwitch(switched)} Restore all the same?`);
  if (answer === false) throw new BelayError("Nothing was restored.");
  if (answer) return;
  throw new BelayError(
    `Nothing was restored. ${describeSwitch(switched)} ` +
      "Switch back first, or ask the user, and if they agree, run this again with --yes.",
  );
}

/** Shows the plan, and throws unless it may go ahead. */
function seekConsent(
  plan: RestorePlan,
  { vault, session }: Place,
  target: Checkpoint,
  switched: BranchSwitch | undefined,
  context: CommandContext,
): void {
  const description = describePlan(plan);
  if (description) context.stream(`${description}\n`);
  if (plan.changes.length === 0) return;
  if (context.flag("yes")) {
    if (switched) context.stream(`${describeSwitch(switched)}\n`);
    return;
  }
  if (switched) confirmSwitch(switched, context);
  const atWork = sessionsAtWork(vault.root, vault.env).filter(({ id }) => id !== session?.id);
  const warning = `At work in this tree: ${listed(atWork.map(describeSession))}.`;
  const removes = plan.changes.some(({ kind }) => kind === "removed");
  const answer = atWork.length > 0
    ? context.confirm(`${warning} Restore all the same?`)
    : !removes || switched !== undefined || context.confirm("Restore?");
  if (answer === false) throw new BelayError("Nothing was restored.");
  // A script with no session of its own acts for the one whose checkpoint it restores.
  const own = session?.id ?? target.session ?? atWork[0]?.id;
  if (answer || atWork.every(({ id }) => id === own)) return;
  throw new BelayError(
    `Nothing was restored. ${warning} A restore would undo another session's edits too. ` +
      "Ask the user, and if they agree, run this again with --yes.",
  );
}

/** Gives a line for each cycle that was set back. */
async function restoreWork(shadow: Shadow, { vault, session }: Place, target: Checkpoint): Promise<string[]> {
  const said = [];
  for (const owner of session ? [session] : sessionsIn(vault.root, vault.env)) {
    try {
      if (session || owner.record.hasWork) await reviveWork(owner, [vault]);
      const cycle = await rewindWork(shadow, target, owner);
      if (cycle) said.push(`The cycle ${quoted(cycle.task)} is in ${cycle.phase}, with its plan of that time.`);
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
      said.push(`The workflow was not set back: ${error.message}`);
    }
  }
  return said;
}
