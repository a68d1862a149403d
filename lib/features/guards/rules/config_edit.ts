import { EXAMPLE_PLACES } from "../../../harness/places.ts";
import { changedPaths } from "../path_patterns.ts";
import { configFiles } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const configEdit = defineRule({
  ...builtIn("config-edit"),
  why: "This file decides which checks and hooks watch over your work, so it is the user's to change.",
  fixtures: {
    clean: ["cat belay.toml"],
    flagged: [{ path: "belay.toml", text: "[checks]" }, `echo {} > ${EXAMPLE_PLACES.hookConfig}`],
    unknown: ['echo {} > "$CONFIG"'],
  },
  judge(action, context) {
    const [path] = changedPaths(action).length ? context.paths.touched(configFiles(context), action) : [];
    if (path) return { evidence: { path }, ...say.configEdit(path) };
  },
});
