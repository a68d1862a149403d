import { stateFolder } from "../../lib/base/env.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { lines, plural, printable } from "../../lib/base/text.ts";
import type { Command } from "../../lib/cli/command.ts";
import { HARNESS_NAMES, titlesOf } from "../../lib/harness/names.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { diffOf } from "../footprint/diff.ts";
import { binFolder } from "../executables/executables.ts";
import { planPurges, type Purge } from "../removing/purge.ts";
import { planRemoval, uninstall } from "../removing/removal.ts";
import { namedHarnesses, siteTitle } from "../sites/sites.ts";

export const command: Command = {
  summary: "Remove Belay's hooks and put the configurations back",
  details: "With no flag it removes every installation. The executables go with the last one.",
  flags: {
    "harness": { value: "names", help: `Only from these: any of ${HARNESS_NAMES.join(",")}` },
    "project": { help: "Only from this repository" },
    "purge": { help: "Also remove stored data: sessions, cycles, checkpoints and the recall index" },
    "dry-run": { help: "Show the changes and make none" },
  },

  async run({ cwd, env, flag, option }) {
    const selection = { harnesses: namedHarnesses(option("harness")), onlyProject: flag("project") };
    const preview = planRemoval(selection, cwd, env);
    const stillIn = preview.remaining.map(siteTitle).join(", ");
    if (flag("purge") && stillIn) {
      throw new BelayError(`--purge would remove data that Belay still uses for ${stillIn}. Nothing was changed.`);
    }
    const purges = flag("purge") ? await planPurges(env) : [];
    const dryRun = flag("dry-run");
    const { footprint, removed, remaining, executables } = dryRun
      ? preview
      : await uninstall(selection, cwd, env, purges);

    const verb = dryRun ? "Would remove" : "Removed";
    const restart = [...new Set(removed.map(({ harness }) => harness))].filter((name) => !SETUPS[name].reloads);
    const text = lines(
      ...dryRun ? footprint.changes().map(diffOf) : [],
      ...removed.map((site) => `${verb} Belay from ${siteTitle(site)}.`),
      !removed.length && "Belay has no hooks to remove there.",
      executables.length > 0 && `${verb} the executables in ${binFolder(env)}.`,
      stillIn && `The executables stay, for ${stillIn}.`,
      ...purges.map((purge) => `${verb} ${describe(purge)}.`),
      !stillIn && !flag("purge") && lstatOf(stateFolder(env)) &&
        `Stored data stays in ${stateFolder(env)} and in each project's .belay folder. You can delete both.`,
      !dryRun && restart.length > 0 && `Restart ${titlesOf(restart)}.`,
    );
    const changed = footprint.changes().map(({ path }) => ({ path }));
    const purged = purges.map(({ root }) => root);
    const kept = purges.flatMap(({ kept }) => kept);
    return { text, json: { dryRun, removed, remaining, changed, purged, kept, restart } };
  },
};

function describe({ root, kept }: Purge): string {
  if (!kept.length) return root;
  return `Belay's files from ${root}, but not ${plural(kept.length, "other file")} there, such as ${
    printable(kept[0]!)
  }`;
}
