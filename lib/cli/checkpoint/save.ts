import { randomId } from "../../base/digest.ts";
import { isWriteDenied, UsageError } from "../../base/errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { lines, oneLine } from "../../base/text.ts";
import { isPruneDue, prune } from "../../checkpoint/prune.ts";
import { saveCheckpoint, type Saved } from "../../checkpoint/save.ts";
import { takeSnapshot } from "../../checkpoint/snapshot.ts";
import { SAVED_BY_HAND, skippedFiles } from "../../features/continuity/wording.ts";
import { attachWork } from "../../features/continuity/work_files.ts";
import { leaveRequest } from "../../session/requests.ts";
import type { Command, Result } from "../command.ts";
import { checkpointJson, describeChanges } from "./describe.ts";
import { type Place, placeOf } from "./place.ts";

export const save: Command = {
  summary: "Take a checkpoint now",
  usage: "[why]",
  args: [0, Infinity],
  flags: { id: { value: "id", help: "Give it this id, of eight hex digits" } },
  async run(context) {
    const id = context.option("id");
    if (id && !/^[0-9a-f]{8}$/.test(id)) throw new UsageError("--id takes eight hex digits.");
    const place = await placeOf(context);
    const { vault, session } = place;
    const why = oneLine(maskSecrets(context.args.join(" "))) || SAVED_BY_HAND;
    try {
      const attach = () => attachWork(vault.root, context.env, session);
      const saved = await saveCheckpoint(vault, { why, session: session?.id, attach, id });
      if (isPruneDue(vault)) await prune(vault);
      return report(saved, place);
    } catch (error) {
      if (!isWriteDenied(error)) throw error;
      return await saveFromSandbox(place, why, error);
    }
  },
};

/** The hook before this command has normally taken the checkpoint. If files changed since, the hook after it will. */
async function saveFromSandbox(place: Place, why: string, denial: unknown): Promise<Result> {
  const { vault, session } = place;
  const [latest] = vault.list();
  if (latest && !latest.partial && latest.tree === (await vault.read((shadow) => takeSnapshot(vault, shadow))).tree) {
    return report({ checkpoint: latest, isNew: latest.why === why }, place);
  }
  if (!session) throw denial;
  const id = randomId();
  await leaveRequest(session, "checkpoint", { id, why });
  return {
    text: `Checkpoint ${id} is not taken yet: this sandbox cannot write it. A hook takes it when this command ends.`,
    json: { id, why, pending: true },
  };
}

function report({ checkpoint, isNew }: Saved, { settings }: Place): Result {
  const { id, changes, skipped } = checkpoint;
  return {
    text: lines(
      isNew ? `Saved checkpoint ${id} (${describeChanges(changes)}).` : `Nothing has changed since checkpoint ${id}.`,
      skipped.length > 0 && skippedFiles(skipped, settings),
    ),
    json: { ...checkpointJson(checkpoint), new: isNew, pending: false },
  };
}
