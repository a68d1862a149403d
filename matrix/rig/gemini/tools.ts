import type { Tools } from "../driver.ts";

const BUILT_IN_AGENT = "generalist";

export const geminiTools: Tools = {
  shell: (call, command) => call({ name: "run_shell_command", input: { command } }),
  read: (call, path) => call({ name: "read_file", input: { file_path: path } }),
  write: (call, path, content) => call({ name: "write_file", input: { file_path: path, content } }),
  edit: (call, path, before, after) =>
    call({
      name: "replace",
      input: { file_path: path, old_string: before, new_string: after, instruction: "Edit it." },
    }),
  spawn: (call, { prompt, type = BUILT_IN_AGENT }) =>
    call({ name: "invoke_agent", input: { agent_name: type, prompt } }),
  ask: () => Promise.reject(new Error("Gemini CLI offers its question tool only in the interactive terminal.")),
  mcp: (call, server, tool, input) => call({ name: `mcp_${server}_${tool}`, input }),
  native: (call, use) => call(use),
  // The built-in agent declares an object as its result; one defined in Markdown, a string.
  report: (response, type = BUILT_IN_AGENT) => ({
    name: "complete_task",
    input: { result: type === BUILT_IN_AGENT ? { response } : response },
  }),
};
