import { dirname, join } from "@std/path/posix";
import { names } from "../../../../base/lists.ts";
import { namesIn } from "../../../../base/disk.ts";
import { isInside } from "../../../../base/folders.ts";
import type { Run } from "../../../../shell/effects.ts";
import { Options } from "../../../../shell/options.ts";
import { runsOf } from "../../concerns.ts";
import { pathFrom } from "../../git/call.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

const programs = names("chmod chown chgrp setfacl");

/** The system's top folders, anyone's home, and what lies in the folders that the system runs from. */
const SYSTEM =
  /^(?:\/private)?\/(?:(?:var|opt|srv|root|home|Users|Library|Applications|usr\/local|var\/(?:lib|log))?|(?:home|Users)\/[^/]+|(?:etc|boot|dev|s?bin|lib\d*|System|usr(?!\/(?:local|src)))(?:\/[^/]+)?)$/;

export const permissionSweep = defineRule({
  id: "permission-sweep",
  severity: "halt-and-report",
  why: "Nothing records the owners and modes of a home's or the system's files, and wrong ones lock people out.",
  concerns: { programs },
  fixtures: {
    clean: ["chmod -R u+w dist", "chmod 700 ~", "chown -R dev ~/.npm"],
    flagged: ["chmod -R 777 ~", "sudo chown -R dev /usr"],
    unknown: ['chmod -R 777 "$FOLDER"'],
  },
  judge({ runs }, { home, root }) {
    const isVast = (path: string) => (home && isInside(path, home)) || (SYSTEM.test(path) && !isInside(root, path));
    for (const run of runsOf(runs, programs)) {
      const path = [...sweptBy(run), ...runs.flatMap((other) => searchedFor(run, other))].find(isVast);
      if (!path) continue;
      return {
        evidence: { path },
        happened: `It changes the owner or mode of everything in ${shown(path)}.`,
        report: ["Which files have the wrong owner or mode."],
        next: "Name only those files, or wait for the user's answer.",
        summary: `Belay held a change to the permissions of all of ${shown(path)}.`,
      };
    }
  },
});

/** The folders in which a recursive run changes everything. */
function sweptBy({ args, cwd }: Run): string[] {
  const options = new Options(args);
  if (!options.has("R recursive")) return [];
  // The first of several operands is the mode or the owner.
  const targets = options.operands.slice(options.operands.length > 1 ? 1 : 0);
  const paths = targets.flatMap((target) => pathFrom(cwd, target?.replace(/(?<=^|\/)\.?\*$/, ".")) ?? []);
  if (paths.length < 2) return paths;

  // `~/*` arrives as the entries that it matches.
  const parent = dirname(paths[0]!);
  const visible = (namesIn(parent) ?? []).filter((name) => !name.startsWith("."));
  const isWhole = visible.length > 0 && visible.every((name) => paths.includes(join(parent, name)));
  return isWhole ? [parent, ...paths] : paths;
}

/** The folder of a `find` that runs this program on all its files or folders. */
function searchedFor({ program }: Run, search: Run): string[] {
  const action = search.args.indexOf("-exec");
  if (search.program !== "find" || search.args[action + 1] !== program) return [];
  const isFiltered = search.args.slice(0, action).some((arg) => arg?.startsWith("-") && arg !== "-type");
  const folder = pathFrom(search.cwd, search.args[0]);
  return folder && !isFiltered ? [folder] : [];
}
