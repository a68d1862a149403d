import { BelayError, UsageError } from "../base/errors.ts";
import { lstatOf } from "../base/files.ts";
import { lines, oneLine, plural, printable, shellWord } from "../base/text.ts";
import type { Checkpoint } from "../checkpoint/catalogue.ts";
import { prune as pruneVault } from "../checkpoint/prune.ts";
import { checkpointedRoots } from "../checkpoint/vault.ts";
import { assertTreeExists, namedCheckpoint, namedPaths } from "../features/continuity/checkpointed_tree.ts";
import { compareCheckpoint } from "../features/continuity/compare.ts";
import {
  checkpointJson,
  describeAge,
  describeChanges,
  describeFiles,
  describePrompt,
  fileName,
} from "../features/continuity/describe.ts";
import { groupByPrompt, type PromptGroup } from "../features/continuity/listing.ts";
import { previewRestore, restoreCheckpoint } from "../features/continuity/restore.ts";
import type { RestorePreview } from "../features/continuity/restore_consent.ts";
import { describeRestore, describeSwitch } from "../features/continuity/restore_wording.ts";
import { saveOnRequest } from "../features/continuity/save.ts";
import { treeFor } from "../features/continuity/trees.ts";
import { savePending, skippedFiles } from "../features/continuity/wording.ts";
import { callerOf, callersTree } from "./checkpoint_tree.ts";
import type { Command, CommandContext, Result } from "./command.ts";

const SHOWN = 20;
const PROJECT = { value: "folder", help: "The project, if it is not the one here. Its folder may be gone" };

const save: Command = {
  summary: "Take a checkpoint now",
  access: "records",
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
  summary: "List the checkpoints by prompt, newest first: when, why and what changed",
  access: "reads",
  details: "Outside a project, lists the projects that have checkpoints, deleted ones too.",
  flags: { all: { help: `Show more than the newest ${SHOWN}, and those that changed no file` }, project: PROJECT },
  run(context) {
    const { cwd, env, session, project } = callerOf(context);
    if (!project && !treeFor(cwd, session, env)) return listProjects(context);
    const { vault, hint } = callersTree(context);
    const all = vault.list();
    const groups = groupByPrompt(all, vault.turns(), context.flag("all"));
    const shown = context.flag("all") ? groups : firstGroups(groups);
    const shownIds = new Set(shown.flatMap(({ checkpoints }) => checkpoints.map(({ id }) => id)));
    const hasPrompts = shown.some(({ prompt }) => prompt);
    const text = lines(
      all.length === 0 && `${vault.root} has no checkpoints yet. \`${context.hint("checkpoint save")}\` takes one.`,
      ...shown.flatMap((group) => {
        const rows = group.checkpoints.map((checkpoint) => row(checkpoint, vault.root, context));
        return hasPrompts ? [heading(group), ...rows.map((line) => `  ${line}`)] : rows;
      }),
      all.length > shownIds.size && `${all.length - shownIds.size} more: \`${hint("checkpoint list --all")}\``,
    );
    return { text, json: { root: vault.root, checkpoints: all.map(checkpointJson) } };
  },
};

const diff: Command = {
  summary: "Show what has changed since a checkpoint, by default the newest",
  access: "reads",
  usage: "[id] [other id] [paths]",
  details: "With a second id, shows what changed between the two.",
  args: [0, Infinity],
  flags: { "name-only": { help: "List the files without their content" }, project: PROJECT },
  async run(context) {
    const tree = callersTree(context, context.args[0]);
    const withPatch = !context.flag("name-only");
    const { from, to, changes, patch } = await compareCheckpoint(tree, context.args, { withPatch });
    const names = changes.map(({ kind, path }) => `${kind.padEnd(8)}${fileName(path)}`).join("\n");
    return {
      text: lines(names || `No file differs from checkpoint ${from.id}.`, patch && `\n${printable(patch)}`),
      json: { id: from.id, to: to?.id ?? null, changes: changes.map(({ kind, path }) => ({ kind, path })), patch },
    };
  },
};

const restore: Command = {
  summary: "Put the files, and the cycle's phase and plan, back as they were at a checkpoint",
  access: "asks",
  usage: "<id> [paths]",
  details:
    "Saves the present first, so it can be undone. Files made since are removed; ignored files are left alone.\n" +
    "With paths, only those are restored.",
  args: [1, Infinity],
  flags: {
    "dry-run": { help: "Only say what would change" },
    yes: { help: "Do not ask, even after a branch switch or while another session is at work in this tree" },
    project: PROJECT,
  },
  async run(context) {
    const [id = "", ...words] = context.args;
    const tree = callersTree(context, id);
    const target = namedCheckpoint(tree, id);
    const paths = namedPaths(tree, words, target);
    if (context.flag("dry-run")) {
      assertTreeExists(tree);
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
      json: { ...restoreJson(done), undo: done.undo?.id ?? null },
    };
  },
};

const prune: Command = {
  summary: "Drop the checkpoints that are past the age or size limit, as hooks do by themselves",
  access: "asks",
  flags: { project: PROJECT },
  async run(context) {
    const tree = callersTree(context);
    assertTreeExists(tree);
    const pruned = await pruneVault(tree.vault);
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

function listProjects({ cwd, env, hint }: CommandContext): Result {
  const projects = checkpointedRoots(env).sort().map((root) => ({ root, deleted: !lstatOf(root) }));
  if (projects.length === 0) throw new BelayError(`${cwd} is no project, and no other folder has checkpoints.`);
  const rows = projects.map(({ root, deleted }) => {
    const command = hint(`checkpoint list --project ${shellWord(root)}`);
    return deleted ? `  ${command}  # deleted` : `  ${command}`;
  });
  return { text: lines(`${cwd} is no project. These folders have checkpoints:`, ...rows), json: { projects } };
}

/** The groups, cut to the newest few checkpoints. */
function firstGroups(groups: PromptGroup[]): PromptGroup[] {
  const first = new Set(groups.flatMap(({ checkpoints }) => checkpoints).slice(0, SHOWN));
  const cut = groups.map((group) => ({ ...group, checkpoints: group.checkpoints.filter((entry) => first.has(entry)) }));
  return cut.filter(({ checkpoints }) => checkpoints.length > 0);
}

function heading({ prompt, isUndone }: PromptGroup): string {
  if (!prompt) return "Outside a turn";
  return isUndone ? `${describePrompt(prompt)} (undone)` : describePrompt(prompt);
}

function row(checkpoint: Checkpoint, root: string, { paint }: CommandContext): string {
  const id = paint("bold", checkpoint.id);
  const age = describeAge(checkpoint).padEnd(11);
  const files = describeFiles(checkpoint, root);
  return [id, age, oneLine(checkpoint.why), files && paint("dim", `(${files})`)].filter(Boolean).join("  ");
}

function restoreJson({ target, files, switched }: RestorePreview): object {
  return { id: target.id, ...files, switched: switched ?? null };
}
