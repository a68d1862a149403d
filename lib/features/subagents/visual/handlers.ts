import { isObservation } from "../../../harness/observation.ts";
import type { Handler } from "../../../runtime/hook.ts";
import { isVisualFile, mentionsVisualFile } from "./files.ts";

const loadRecord = () => import("./record.ts");

/** A shell command is noted before it runs, as it may edit and then fail. */
export const noteVisualEdits: Handler<"pre-tool-use"> = {
  id: "note-visual-edits",
  feature: "visual",
  actors: "all",
  run({ call, cwd }, context) {
    if (call.kind !== "shell" || !mentionsVisualFile(call.command) || context.isRefused()) return;
    return loadRecord().then(({ recordEdits }) => recordEdits(cwd, context));
  },
};

export const trackVisuals: Handler<"post-tool-use"> = {
  id: "track-visuals",
  feature: "visual",
  actors: "all",
  run({ call, result, cwd }, context) {
    if (isObservation(call, result)) {
      return loadRecord().then(({ recordObservation }) => recordObservation(call.name, context.session));
    }
    const edits = call.kind === "edit"
      ? isVisualFile(call.path)
      : call.kind === "patch" && mentionsVisualFile(call.patch);
    if (edits && !result.failed) return loadRecord().then(({ recordEdits }) => recordEdits(cwd, context));
  },
};
