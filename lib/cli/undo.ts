import { lines, plural } from "../base/text.ts";
import { undoLastTurn } from "../features/continuity/undo.ts";
import { callersTree } from "./checkpoint_tree.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Take back the last turn that changed files",
  access: "asks",
  details:
    "Run it again to go back another turn. It saves the files first, and prints the command that brings them back.\n" +
    "Files that only you changed since are kept.",
  flags: { yes: { help: "Do not ask, even if later edits to the turn's files are set back too" } },
  async run(context) {
    const dialogue = { hasAgreed: context.flag("yes"), show: context.stream, confirm: context.confirm };
    const done = await undoLastTurn(callersTree(context), dialogue);
    const { turn, files, changes, overwritten, kept } = done;
    const counts = `${plural(files.restored.length, "file")} written, ${files.removed.length} removed`;
    const redo = done.undo && `To bring it back: ${context.hint(`checkpoint restore ${done.undo.id}`)}`;
    return {
      text: lines(`Took the turn back: ${counts}.`, ...done.workflow, redo),
      json: {
        prompt: turn.prompt?.text ?? null,
        session: turn.session,
        at: new Date(turn.at).toISOString(),
        changes: changes.map(({ kind, path }) => ({ kind, path })),
        ...files,
        overwritten,
        kept,
        undo: done.undo?.id ?? null,
      },
    };
  },
};
