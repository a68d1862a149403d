import { plural } from "../../base/text.ts";
import { prune as pruneVault } from "../../checkpoint/prune.ts";
import type { Command } from "../command.ts";
import { placeOf } from "./place.ts";

export const prune: Command = {
  summary: "Drop the checkpoints that are past the age or size limit, as hooks do by themselves",
  async run(context) {
    const pruned = await pruneVault((await placeOf(context)).vault);
    const size = (pruned.bytes / 2 ** 20).toFixed(1);
    return {
      text: `Removed ${plural(pruned.removed, "checkpoint")}; ${pruned.kept} left, in ${size} MB.`,
      json: pruned,
    };
  },
};
