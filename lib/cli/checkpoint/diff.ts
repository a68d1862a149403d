import { lines, printable } from "../../base/text.ts";
import { changesBetween, patchBetween } from "../../checkpoint/changes.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import type { Command } from "../command.ts";
import { fileName } from "./describe.ts";
import { namedCheckpoint, pathsIn, placeOf } from "./place.ts";

export const diff: Command = {
  summary: "Show what has changed since a checkpoint, by default the newest",
  usage: "[id] [other id] [paths]",
  details: "With a second id, shows what changed between the two.",
  args: [0, Infinity],
  flags: { "name-only": { help: "List the files without their content" } },
  async run(context) {
    const { vault } = await placeOf(context);
    const [id = vault.list()[0]?.id ?? "", ...words] = context.args;
    const from = namedCheckpoint(vault, id, context);
    const to = vault.list().find((other) => other.id === words[0]);
    const paths = pathsIn(vault, words.slice(to ? 1 : 0), context.cwd);
    return await vault.read(async (shadow) => {
      const later = to ?? await takeSnapshot(vault, shadow);
      const changes = await changesBetween(shadow, from, later, paths);
      const patch = context.flag("name-only") ? "" : await patchBetween(shadow, from, later, paths);
      const names = changes.map(({ kind, path }) => `${kind.padEnd(8)}${fileName(path)}`).join("\n");
      return {
        text: lines(names || `No file differs from checkpoint ${from.id}.`, patch && `\n${printable(patch)}`),
        json: { id: from.id, to: to?.id ?? null, changes: changes.map(({ kind, path }) => ({ kind, path })), patch },
      };
    });
  },
};
