import { EXAMPLE_PLACES } from "../../../harness/places.ts";
import { changedPaths } from "../path_patterns.ts";
import { guardedMemory, isMemoryGranted } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

const { memory } = EXAMPLE_PLACES;

export const memoryWrite = defineRule({
  ...builtIn("memory-write"),
  why: "Memory outlives this session, so only the user decides what goes into it.",
  fixtures: {
    clean: [`cat ${memory}/MEMORY.md > copy.md`],
    flagged: [`echo note >> ${memory}/MEMORY.md`, { path: `${memory}/note.md`, text: "note" }],
    unknown: ['echo note >> "$NOTES/MEMORY.md"'],
  },
  judge(action, context) {
    const { kind, name } = action.call;
    if (kind === "memory-note" && !isMemoryGranted(context)) {
      return { evidence: { tool: name }, ...say.memoryWrite(name) };
    }
    const changes = { ...action, writes: [...action.writes, ...action.folders.map((path) => ({ path }))] };
    const [path] = changedPaths(changes).length ? context.paths.touched(guardedMemory(context), changes) : [];
    if (path) return { evidence: { path }, ...say.memoryWrite(path) };
  },
});
