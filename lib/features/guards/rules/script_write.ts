import { EXAMPLE_PLACES } from "../../../harness/places.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

const { memory } = EXAMPLE_PLACES;

export const scriptWrite = defineRule({
  ...builtIn("script-write"),
  why: "Belay cannot run a script to see what it writes, and this one names a protected place beside a write.",
  fixtures: {
    clean: [`python3 -c 'print(open("${memory}/MEMORY.md").read())'`],
    flagged: [`python3 -c 'open("${memory}/MEMORY.md", "a").write("note")'`],
    unknown: [`python3 -c "open('$TARGET', 'a').write('note')"`],
  },
  async judge({ scripts }, context) {
    const path = scripts.length ? (await import("../script_paths.ts")).protectedPathIn(scripts, context) : undefined;
    if (path) return { evidence: { match: path, question: say.SCRIPT_QUESTION }, ...say.scriptWrite(path) };
  },
});
