import { EXAMPLE_PLACES } from "../../../../harness/places.ts";
import { changedPaths } from "../../path_patterns.ts";
import { guardedMemory, isMemoryGranted, isOwnMemoryOpen } from "../../protected.ts";
import { defineRule, type ObjectionWords } from "../../rule.ts";
import { shown } from "../../wording.ts";

const { memory } = EXAMPLE_PLACES;

export const memoryWrite = defineRule({
  id: "memory-write",
  severity: "block",
  why: "Memory outlives this session, so only the user decides what goes into it.",
  fixtures: {
    clean: [`cat ${memory}/MEMORY.md > copy.md`],
    flagged: [`echo note >> ${memory}/MEMORY.md`, { path: `${memory}/note.md`, text: "note" }],
    unknown: ['echo note >> "$NOTES/MEMORY.md"'],
  },
  judge(action, context) {
    const { kind, name } = action.call;
    const isGuardedNote = kind === "memory-note" && !isMemoryGranted(context) && !isOwnMemoryOpen(context);
    if (isGuardedNote) return { evidence: { tool: name }, ...words(name) };

    const madeFolders = action.folders.map((path) => ({ path }));
    const changes = { writes: [...action.writes, ...madeFolders], deletes: action.deletes };
    if (!changedPaths(changes).length) return;
    const [path] = context.paths.touched(guardedMemory(context), changes);
    if (path) return { evidence: { path }, ...words(path) };
  },
});

function words(target: string): ObjectionWords {
  return {
    happened: `It changes memory (${shown(target)}), and the user has not asked in this turn to remember anything.`,
    report: ["What you wanted to remember, and that they can allow it by typing in chat: belay allow memory"],
    next: "Go on without saving it.",
    summary: "Belay refused a write to the agent's memory. To allow it for one turn, type: belay allow memory",
  };
}
