import { names } from "../../../../base/lists.ts";
import { Options } from "../../../../shell/options.ts";
import { runsOf } from "../../concerns.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";
import { commandOf } from "../../words.ts";

const programs = names("crontab");

export const crontabWipe = defineRule({
  id: "crontab-wipe",
  severity: "halt-and-report",
  why: "cron keeps no copy of a table of jobs that is removed or replaced.",
  concerns: { programs },
  fixtures: {
    clean: ["crontab -l", '(crontab -l; echo "@daily backup") | crontab -'],
    flagged: ["crontab -r", 'echo "@daily backup" | crontab -'],
    unknown: ['crontab "$FILE"'],
  },
  judge({ runs, remoteRuns }) {
    let hasRead = false;
    for (const run of runsOf([...runs, ...remoteRuns], programs)) {
      const options = new Options(run.args, { valued: "u" });
      hasRead ||= options.has("l");
      const installs = options.operands[0] !== undefined || run.input !== undefined;
      const replaces = installs && !hasRead && !options.has("e T n V help");
      if (!options.has("r") && !replaces) continue;
      const command = commandOf(run);
      return {
        evidence: { command },
        happened: `${shown(command)} removes every job that is in the crontab now.`,
        report: ["Which jobs `crontab -l` shows, and which of them must go."],
        next: "Change single lines, as in `crontab -l | grep -v old-job | crontab -`, or wait for the user's answer.",
        summary: "Belay held a command that removes all cron jobs.",
      };
    }
  },
});
