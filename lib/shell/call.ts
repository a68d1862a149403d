import type { Env } from "../base/env.ts";
import type { ToolCall } from "../harness/event.ts";
import { addedLines, addedToFile } from "./added_lines.ts";
import { type Effects, noEffects } from "./effects.ts";
import { destinationOf } from "./links.ts";
import { patchEffects } from "./patch.ts";

/** What a tool call would do. Throws a `LimitError` for a command that is too large to judge. */
export async function effectsOf(call: ToolCall, env: Env): Promise<Effects> {
  switch (call.kind) {
    case "shell": {
      // The parser is a heavy library, which no other kind of call needs.
      const { analyseCommand } = await import("./analyse.ts");
      return analyseCommand(call, env);
    }
    case "patch":
      return patchEffects(call.patch, call.cwd);
    case "edit": {
      const path = destinationOf(call.path);
      const added = call.before === undefined ? addedToFile(path, call.text) : addedLines(call.before, call.text);
      return { ...noEffects(), writes: [{ path, added }] };
    }
    case "read":
      return { ...noEffects(), reads: [destinationOf(call.path)] };
    default:
      return noEffects();
  }
}
