import { statOf } from "../../../lib/base/files.ts";
import type { Call, Json, Tools } from "../driver.ts";

/** The type of the agents that the Workflow tool starts. */
export const WORKFLOW_AGENT = "workflow-subagent";

export const claudeTools: Tools = {
  shell: (call, command) => call({ name: "Bash", input: { command } }),
  read: (call, path) => call({ name: "Read", input: { file_path: path } }),
  write: (call, path, content) => change(call, "Write", path, { content }),
  edit: (call, path, before, after) => change(call, "Edit", path, { old_string: before, new_string: after }),
  spawn: (call, { prompt, type }) =>
    type === WORKFLOW_AGENT ? runWorkflow(call, prompt) : call({
      name: "Agent",
      input: { description: "Subtask", prompt, subagent_type: type, run_in_background: false },
    }),
  ask(call, question, labels, header) {
    const options = labels.map((label) => ({ label, description: label }));
    const questions = [{ question, header, options, multiSelect: false }];
    return call({ name: "AskUserQuestion", input: { questions } });
  },
  mcp: (call, server, tool, input) => call({ name: `mcp__${server}__${tool}`, input }),
  native: (call, use) => call(use),
  report: (text) => ({ text }),
};

/** Claude Code changes no file that the model has not read. */
async function change(call: Call, name: string, path: string, input: Json): Promise<string> {
  if (statOf(path)) await claudeTools.read(call, path);
  return call({ name, input: { file_path: path, ...input } });
}

/** A workflow of one agent. It runs in the background, so the model idles until it hears of the end. */
async function runWorkflow(call: Call, prompt: string): Promise<string> {
  const meta = 'export const meta = { name: "subtask", description: "Subtask", phases: [] };';
  const script = `${meta}\nreturn await agent(${JSON.stringify(prompt)});`;
  let received = await call({ name: "Workflow", input: { script } });
  const hasStarted = received.includes("Task ID");
  while (hasStarted && !received.includes("</task-notification>")) {
    received = await claudeTools.shell(call, "sleep 0.5");
  }
  return received;
}
