import type { Env } from "../base/env.ts";
import type { ToolCall } from "../harness/event.ts";
import { addedLines, addedToFile } from "./added_lines.ts";
import { type Effects, noEffects } from "./effects.ts";
import { everydayEffects } from "./everyday.ts";
import { destinationOf } from "./links.ts";

/** What a tool call would do. Throws a `LimitError` for a command that is too large to judge. */
export async function effectsOf(call: ToolCall, env: Env): Promise<Effects> {
  switch (call.kind) {
    case "shell":
      if (call.dialect === "powershell") {
        const { powershellAsPosix } = await import("./powershell/translate.ts");
        return effectsOf({ ...call, command: powershellAsPosix(call.command), dialect: undefined }, env);
      }
      return everydayEffects(call.command, call.cwd) ??
        (await import("./analyse.ts")).analyseCommand(call.command, call.cwd, env);
    case "patch":
      return (await import("./patch.ts")).patchEffects(call.patch, call.cwd);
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
