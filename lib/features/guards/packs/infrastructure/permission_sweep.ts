import { isInside } from "../../../../base/folders.ts";
import { Options } from "../../../../shell/options.ts";
import { names, runsOf } from "../../concerns.ts";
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
    for (const { args, cwd } of runsOf(runs, programs)) {
      const options = new Options(args);
      if (!options.has("R recursive")) continue;
      // The first of several operands is the mode or the owner.
      const targets = options.operands.slice(options.operands.length > 1 ? 1 : 0);
      const paths = targets.flatMap((target) => pathFrom(cwd, target?.replace(/(?<=^|\/)\.?\*$/, ".")) ?? []);
      const path = paths.find(isVast);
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
