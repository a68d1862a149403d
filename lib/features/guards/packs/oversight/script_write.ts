import { EXAMPLE_PLACES } from "../../../../harness/places.ts";
import { defineRule } from "../../rule.ts";
import { SCRIPT_QUESTION, shown, WAIT_FOR_USER } from "../../wording.ts";
import { protectedPathIn } from "./script_paths.ts";

const { memory } = EXAMPLE_PLACES;

export const scriptWrite = defineRule({
  id: "script-write",
  severity: "halt-and-report",
  matchesText: true,
  why: "Belay cannot run a script to see what it writes, and this one names a protected place beside a write.",
  fixtures: {
    clean: [`python3 -c 'print(open("${memory}/MEMORY.md").read())'`],
    flagged: [`python3 -c 'open("${memory}/MEMORY.md", "a").write("note")'`],
    unknown: [`python3 -c "open('$TARGET', 'a').write('note')"`],
  },
  judge({ scripts }, context) {
    const path = protectedPathIn(scripts, context);
    if (!path) return;
    return {
      evidence: { match: path, question: SCRIPT_QUESTION },
      happened: `An inline script names ${shown(path)} beside a call that writes or deletes.`,
      report: ["Whether the script changes that path."],
      next: `${WAIT_FOR_USER} If it only reads that path, read it in a call of its own.`,
      summary: `Belay held a script that may change ${shown(path)}.`,
    };
  },
});
