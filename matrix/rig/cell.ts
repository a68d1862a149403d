import { join } from "@std/path/posix";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import { type Column, harnessOf } from "./columns.ts";
import { keepScratch, makeScratch, removeScratch } from "./folders.ts";
import type { Recorder } from "./lane.ts";
import type { Scenario } from "./scenario.ts";
import { Stage } from "./stage.ts";

/** One scenario on one column. */
export interface Cell {
  scenario: Scenario;
  column: Column;
}

export interface Outcome {
  /** Every step and what came of it, cut to a readable length. */
  account: string;
  /** The scratch folder of a failed cell is kept, with the uncut account in it. */
  failure?: { error: string; folder: string };
}

const LONGEST_ENTRY = 1500;

export function harnessesOf({ scenario, column }: Cell): readonly HarnessName[] {
  return scenario.crossHarness ? HARNESS_NAMES : [harnessOf(column)];
}

/** Sets a stage in a new scratch folder, and plays the cell on it. `listen` hears each step as it happens. */
export async function runCell(cell: Cell, listen?: Recorder): Promise<Outcome> {
  const { scenario, column } = cell;
  const entries: [who: string, text: string][] = [];
  const folder = makeScratch();
  const stage = new Stage(column, folder, harnessesOf(cell), (who, text) => {
    entries.push([who, text]);
    listen?.(who, text);
  });
  const tell = (edit: (text: string) => string) =>
    entries.map(([who, text]) => `${who}: ${edit(text.trim()).replaceAll("\n", "\n    ")}`).join("\n");
  try {
    stage.furnish(scenario.files);
    await (scenario.install?.(stage) ?? stage.install());
    await scenario.run(stage);
  } catch (error) {
    keepScratch(folder);
    Deno.writeTextFileSync(join(folder, "account.txt"), tell((text) => text));
    return {
      account: tell(shortened),
      failure: { error: error instanceof Error ? `${error.stack}` : `${error}`, folder },
    };
  } finally {
    await stage.strike();
  }
  removeScratch(folder);
  return { account: tell(shortened) };
}

/** Hooks add their words at the end, so that is the part to keep. */
function shortened(text: string): string {
  return text.length <= LONGEST_ENTRY ? text : `${text.slice(0, 200)}\n[…]\n${text.slice(200 - LONGEST_ENTRY)}`;
}
