import { shellWord } from "../../../lib/base/text.ts";
import { type Call, type Spawn, type Tools, type ToolUse, uniqueId } from "../driver.ts";

const LONG_WAIT_MS = 280_000;

/** A login shell would replace the stage's PATH with the machine's. */
const commandInput = (cmd: string) => ({ cmd, login: false, yield_time_ms: 30_000 });

const prefixed = (sign: string, text: string) => text.replace(/\n$/, "").replace(/^/gm, sign);

/** The steps that both modes take alike, given how each runs a command and calls a tool. */
function toolsOver(shell: Tools["shell"], native: Tools["native"], spawn: Tools["spawn"]): Tools {
  const patch = (call: Call, change: string) =>
    native(call, { name: "apply_patch", input: `*** Begin Patch\n${change}\n*** End Patch\n` });
  return {
    shell,
    native,
    spawn,
    read: (call, path) => shell(call, `cat ${shellWord(path)}`),
    write: (call, path, content) => patch(call, `*** Add File: ${path}\n${prefixed("+", content)}`),
    edit: (call, path, before, after) =>
      patch(call, `*** Update File: ${path}\n@@\n${prefixed("-", before)}\n${prefixed("+", after)}`),
    ask(call, question, labels, header) {
      const options = labels.map((label) => ({ label, description: label }));
      const questions = [{ id: "question", header, question, options }];
      return call({ name: "request_user_input", input: { questions } });
    },
    mcp: (call, server, name, input) => native(call, { namespace: `mcp__${server}`, name, input }),
    report: (text) => ({ text }),
  };
}

export const directTools = toolsOver(runDirectly, (call, use) => call(use), spawnDirectly);

export const codeModeTools = toolsOver(runInScript, callInScript, spawnInCodeMode);

/** Codex hands back a command that outlasts its wait, and the model polls it to its end. */
async function runDirectly(call: Call, command: string): Promise<string> {
  const received = [await call({ name: "exec_command", input: commandInput(command) })];
  for (let id; (id = /^Process running with session ID (\d+)/m.exec(received.at(-1)!)?.[1]);) {
    received.push(await call({ name: "write_stdin", input: { session_id: Number(id), yield_time_ms: 30_000 } }));
  }
  return received.join("\n");
}

async function spawnDirectly(call: Call, { prompt, type }: Spawn): Promise<string> {
  const namespace = "multi_agent_v1";
  const started = await call({ namespace, name: "spawn_agent", input: { message: prompt, agent_type: type } });
  const id = /"agent_id":"([^"]+)"/.exec(started)?.[1];
  if (!id) return started;
  return `${started}\n${await call({
    namespace,
    name: "wait_agent",
    input: { targets: [id], timeout_ms: LONG_WAIT_MS },
  })}`;
}

function runScript(call: Call, script: string): Promise<string> {
  return call({ name: "exec", input: `// @exec: {"yield_time_ms": ${LONG_WAIT_MS}}\n${script}` });
}

function runInScript(call: Call, command: string): Promise<string> {
  return runScript(
    call,
    `let run = await tools.exec_command(${JSON.stringify(commandInput(command))}), output = run.output;
while (run.session_id) output += (run = await tools.write_stdin({ session_id: run.session_id })).output;
text("Process exited with code " + run.exit_code + "\\nOutput:\\n" + output);`,
  );
}

function callInScript(call: Call, { namespace, name, input }: ToolUse): Promise<string> {
  return runScript(call, `text(await tools.${namespace ? `${namespace}__` : ""}${name}(${JSON.stringify(input)}));`);
}

/** The tools for subagents stay outside the script. */
async function spawnInCodeMode(call: Call, { prompt }: Spawn): Promise<string> {
  const namespace = "collaboration";
  const input = { task_name: uniqueId("task").slice(0, 13), message: prompt, fork_turns: "none" };
  const started = await call({ namespace, name: "spawn_agent", input });
  if (!started.includes('"task_name"') || started.includes("FINAL_ANSWER")) return started;
  return `${started}\n${await call({ namespace, name: "wait_agent", input: { timeout_ms: LONG_WAIT_MS } })}`;
}
