import { duration, lines, listed, oneLine } from "../../base/text.ts";
import type { Checkpoint } from "../../checkpoint/catalogue.ts";
import type { Command, CommandContext } from "../command.ts";
import { checkpointJson, describeChanges, describePartial, fileName } from "./describe.ts";
import { placeOf } from "./place.ts";

const SHOWN = 20;

export const list: Command = {
  summary: "List the checkpoints, newest first: when, why and what changed",
  flags: { all: { help: `Show more than the newest ${SHOWN}` } },
  async run(context) {
    const { vault } = await placeOf(context);
    const all = vault.list();
    const shown = context.flag("all") ? all : all.slice(0, SHOWN);
    const text = lines(
      all.length === 0 && `${vault.root} has no checkpoints yet. \`${context.hint("checkpoint save")}\` takes one.`,
      ...shown.map((checkpoint) => describe(checkpoint, context)),
      all.length > shown.length && `${all.length - shown.length} older: \`${context.hint("checkpoint list --all")}\``,
    );
    return { text, json: { root: vault.root, checkpoints: all.map(checkpointJson) } };
  },
};

function describe({ id, at, why, partial, changes, skipped }: Checkpoint, { paint }: CommandContext): string {
  const age = Date.now() - at < 60_000 ? "just now" : `${duration(Date.now() - at)} ago`;
  const skips = skipped.length > 0 ? `; skipped ${listed(skipped.map(fileName), 3)}` : "";
  const files = partial ? describePartial(changes) : describeChanges(changes);
  return `${paint("bold", id)}  ${age.padEnd(11)}  ${oneLine(why)}  ${paint("dim", `(${files}${skips})`)}`;
}
