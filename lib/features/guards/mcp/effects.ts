/** MCP says nothing of what a tool does, so its effects are read from the names that servers commonly use. */
import type { Env } from "../../../base/env.ts";
import type { ToolAction, ToolCall } from "../../../harness/event.ts";
import { dig, listAt, textAt } from "../../../harness/payload.ts";
import { effectsOf } from "../../../shell/call.ts";
import { type Effects, noEffects } from "../../../shell/effects.ts";
import { destinationOf, entryOf } from "../../../shell/links.ts";
import { anchored } from "../../../shell/spelled_paths.ts";
import { shellLine } from "../words.ts";

/** A tool that starts with one of these words only talks about its arguments, as Belay's own do. */
const ONLY_LOOKS = /^(?:judge|explain|check|validate|lint|parse|preview|read|get|list|search|find|view|echo)$/;
const WRITES = /^(?:write|edit|create|append|insert|replace|save|update|modify|patch|put)$/;
const DELETES = /^(?:delete|remove|rm|rmdir|unlink|trash)$/;
const MOVES = /^(?:move|rename|mv)$/;
const COPIES = /^(?:copy|cp)$/;
/** With one of these arguments, the call acts on another machine's files. */
const ELSEWHERE = ["repo", "repository", "host", "hostname", "container", "pod", "bucket", "url", "project_id"];

export function mcpEffects(call: ToolCall, env: Env): Effects | Promise<Effects> {
  const { input } = call;
  const words = (call.mcp?.tool ?? call.name).replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase().split(/[^a-z]+/);
  const says = (verb: RegExp) => words.some((word) => verb.test(word));
  const text = (...keys: string[]) => keys.map((key) => textAt(input, key)).find((value) => value !== undefined);
  const absolute = (from: string, path: string) => anchored(from, path.replace(/^~(?=\/|$)/, env.get("HOME") ?? "~"));
  const cwd = destinationOf(absolute(call.cwd, text("cwd", "workdir", "working_directory", "directory") ?? "."));
  const pathAt = (...keys: string[]) => {
    const path = text(...keys);
    return path ? absolute(cwd, path) : undefined;
  };
  const as = (action: ToolAction) => effectsOf({ ...action, name: call.name, input, cwd }, env);

  const onlyLooks = ONLY_LOOKS.test(words[0] ?? "") && !says(/^(?:replace|delete|run)$/);
  if (onlyLooks || ELSEWHERE.some((key) => key in input) || dig(input, "dryRun") === true) return noEffects();
  const path = pathAt("path", "file_path", "filePath", "file", "filename", "relative_path");
  const content = text("content", "contents", "text", "file_text", "data");
  const added = text("new_string", "new_str", "newText");
  const edits = listAt(input, "edits");
  if (path && (says(WRITES) || (content ?? added) !== undefined || edits.length)) {
    if (content !== undefined) return as({ kind: "edit", path, text: content });
    const joined = (...keys: string[]) =>
      [input, ...edits].flatMap((edit) => keys.flatMap((key) => textAt(edit, key) ?? [])).join("\n");
    const before = joined("old_string", "old_str", "oldText");
    // An editor's `command` can say that it only views the file.
    if (text("command") === "view") return noEffects();
    return as({ kind: "edit", path, text: joined("new_string", "new_str", "newText"), before });
  }
  const patch = text("patch", "diff", "input", "command");
  if (patch?.trimStart().startsWith("*** Begin Patch") || (says(/^patch$/) && text("patch"))) {
    return as({ kind: "patch", patch: patch ?? "" });
  }
  const command = commandIn(input);
  if (command) return as({ kind: "shell", command });
  if (path && says(DELETES)) {
    return { ...noEffects(), deletes: [{ path: entryOf(path), recursive: true, moved: false }] };
  }
  const [from, to] = [
    pathAt("source", "src", "from", "old_path") ?? path,
    pathAt("destination", "dest", "to", "new_path"),
  ];
  if (!from || !to || !(says(MOVES) || says(COPIES))) return noEffects();
  const deletes = says(MOVES) ? [{ path: entryOf(from), recursive: true, moved: true }] : [];
  return { ...noEffects(), deletes, writes: [{ path: destinationOf(to) }] };
}

/** A command line, a list of words, or a program beside its arguments. */
function commandIn(input: Record<string, unknown>): string | undefined {
  const words = (key: string) => listAt(input, key).map(String);
  const key = ["command", "cmd", "script", "argv"].find((key) => key in input) ?? "command";
  const start = textAt(input, key) ?? shellLine(words(key));
  return start && `${start} ${shellLine(words("args"))}`.trimEnd();
}
