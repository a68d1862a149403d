import { statOf } from "../../../lib/base/files.ts";
import type { Tools } from "../driver.ts";

/** In seconds. A command that takes longer goes on in the background. */
const LONG_WAIT = 280;

export const copilotTools: Tools = {
  shell: (call, command) => call({ name: "bash", input: { command, description: "Run it", initial_wait: LONG_WAIT } }),
  read: (call, path) => call({ name: "view", input: { path } }),
  // `create` overwrites no file and makes no folder.
  write(call, path, content) {
    if (statOf(path)) return copilotTools.edit(call, path, Deno.readTextFileSync(path), content);
    return call({ name: "create", input: { path, file_text: content } });
  },
  edit: (call, path, before, after) => call({ name: "edit", input: { path, old_str: before, new_str: after } }),
  spawn: (call, { prompt, type = "general-purpose" }) =>
    call({ name: "task", input: { name: "subtask", description: "Subtask", prompt, agent_type: type } }),
  ask(call, message, options, title) {
    const requestedSchema = { properties: { answer: { type: "string", title, enum: options } } };
    return call({ name: "ask_user", input: { message, requestedSchema } });
  },
  mcp: (call, server, tool, input) => call({ name: `${server}-${tool}`, input }),
  native: (call, use) => call(use),
  report: (text) => ({ text }),
};
