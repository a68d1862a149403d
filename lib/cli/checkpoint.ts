import { diff } from "./checkpoint/diff.ts";
import { list } from "./checkpoint/list.ts";
import { prune } from "./checkpoint/prune.ts";
import { restore } from "./checkpoint/restore.ts";
import { save } from "./checkpoint/save.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Save, compare and restore snapshots of the working tree",
  subcommands: { save, list, diff, restore, prune },
};
