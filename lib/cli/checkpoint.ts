import { BelayError, UsageError } from "../base/errors.ts";
import { lines, oneLine, plural, printable } from "../base/text.ts";
import type { Checkpoint } from "../checkpoint/catalogue.ts";
import { prune as pruneVault } from "../checkpoint/prune.ts";
import {
  type CheckpointedTree,
  namedCheckpoint,
  namedPaths,
  openTree,
} from "../features/continuity/checkpointed_tree.ts";
import { compareCheckpoint } from "../features/continuity/compare.ts";
import {
  checkpointJson,
  describeAge,
  describeChanges,
  describeFiles,
  fileName,
} from "../features/continuity/describe.ts";
import { previewRestore, restoreCheckpoint } from "../features/continuity/restore.ts";
import type { RestorePreview } from "../features/continuity/restore_consent.ts";
import { describeRestore, describeSwitch } from "../features/continuity/restore_wording.ts";
import { saveOnRequest } from "../features/continuity/save.ts";
import { savePending, skippedFiles } from "../features/continuity/wording.ts";
import type { Session } from "../session/session.ts";
import type { Command, CommandContext } from "./command.ts";

const SHOWN = 20;

const save: Command = {
  summary: "Take a checkpoint now",
  usage: "[why]",
  args: [0, Infinity],
  flags: { id: { value: "id", help: "Give it this id, of eight hex digits" } },
  async run(context) {
    const wantedId = context.option("id");
    if (wantedId && !/^[0-9a-f]{8}$/.test(wantedId)) throw new UsageError("--id takes eight hex digits.");
    const tree = callersTree(context);
    const saved = await saveOnRequest(tree, context.args.join(" "), wantedId);
    if ("pending" in saved) return { text: savePending(saved.id), json: saved };

    const { checkpoint, isNew } = saved;
    const { id, changes, skipped } = checkpoint;
    const text = lines(
      isNew ? `Saved checkpoint ${id} (${describeChanges(changes)}).` : `Nothing has changed since checkpoint ${id}.`,
      skipped.length > 0 && skippedFiles(skipped, tree.settings),
    );
    return { text, json: { ...checkpointJson(checkpoint), new: isNew, pending: false } };
  },
};

const list: Command = {
  summary: "List the checkpoints, newest first: when, why and what changed",
  flags: { all: { help: `Show more than the newest ${SHOWN}` } },
  run(context) {
    const { vault } = callersTree(context);
    const all = vault.list();
    const shown = context.flag("all") ? all : all.slice(0, SHOWN);
    const text = lines(
      all.length === 0 && `${vault.root} has no checkpoints yet. \`${context.hint("checkpoint save")}\` takes one.`,
      ...shown.map((checkpoint) => row(checkpoint, context)),
      all.length > shown.length && `${all.length - shown.length} older: \`${context.hint("checkpoint list --all")}\``,
    );
    return { text, json: { root: vault.root, checkpoints: all.map(checkpointJson) } };
  },
};

const diff: Command = {
  summary: "Show what has changed since a checkpoint, by default the newest",
  usage: "[id] [other id] [paths]",
  details: "With a second id, shows what changed between the two.",
  args: [0, Infinity],
  flags: { "name-only": { help: "List the files without their content" } },
  async run(context) {
    const withPatch = !context.flag("name-only");
    const { from, to, changes, patch } = await compareCheckpoint(callersTree(context), context.args, { withPatch });
    const names = changes.map(({ kind, path }) => `${kind.padEnd(8)}${fileName(path)}`).join("\n");
    return {
      text: lines(names || `No file differs from checkpoint ${from.id}.`, patch && `\n${printable(patch)}`),
      json: { id: from.id, to: to?.id ?? null, changes: changes.map(({ kind, path }) => ({ kind, path })), patch },
    };
  },
};

const restore: Command = {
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
    const tree = callersTree(context);
    const [id = "", ...words] = context.args;
    const target = namedCheckpoint(tree, id);
    const paths = namedPaths(tree, words);
    if (context.flag("dry-run")) {
      const preview = await previewRestore(tree, target, paths);
      const description = describeRestore(preview.files) || `No file differs from checkpoint ${target.id}.`;
      const text = lines(description, preview.switched && describeSwitch(preview.switched));
      return { text, json: restoreJson(preview) };
    }

    const dialogue = { hasAgreed: context.flag("yes"), show: context.stream, confirm: context.confirm };
    const done = await restoreCheckpoint(tree, target, paths, dialogue);
    const counts = `${plural(done.files.restored.length, "file")} written, ${done.files.removed.length} removed`;
    return {
      text: lines(`Restored checkpoint ${target.id}: ${counts}.`, ...done.workflow, done.undoHint),
      json: { ...restoreJson(done), undo: done.undo.id },
    };
  },
};

const prune: Command = {
  summary: "Drop the checkpoints that are past the age or size limit, as hooks do by themselves",
  async run(context) {
    const pruned = await pruneVault(callersTree(context).vault);
    const size = (pruned.bytes / 2 ** 20).toFixed(1);
    return {
      text: `Removed ${plural(pruned.removed, "checkpoint")}; ${pruned.kept} left, in ${size} MB.`,
      json: pruned,
    };
  },
};

export const command: Command = {
  summary: "Save, compare and restore snapshots of the working tree",
  subcommands: { save, list, diff, restore, prune },
};

function callersTree(context: CommandContext): CheckpointedTree {
  const { cwd, env, hint } = context;
  return openTree({ cwd, env, hint, session: knownSession(context) });
}

/** Files can be saved and restored even where the hooks never recorded the shell's session. */
function knownSession(context: CommandContext): Session | undefined {
  try {
    return context.namedSession();
  } catch (error) {
    if (!(error instanceof BelayError) || context.option("session")) throw error;
  }
}

function row(checkpoint: Checkpoint, { paint }: CommandContext): string {
  const id = paint("bold", checkpoint.id);
  const age = describeAge(checkpoint).padEnd(11);
  const files = paint("dim", `(${describeFiles(checkpoint)})`);
  return [id, age, oneLine(checkpoint.why), files].join("  ");
}

function restoreJson({ target, files, switched }: RestorePreview): object {
  return { id: target.id, ...files, switched: switched ?? null };
}
