import { setTimeout as delay } from "node:timers/promises";
import { resolve } from "@std/path/posix";
import type { Json, Reply, Spawn, Tools, ToolUse } from "./driver.ts";
import type { Lane } from "./lane.ts";

/** What the model does in one turn. If it returns with the turn still open, the model says that it is done. */
export type Script = (model: Model) => unknown;

/** What a model's steps need of their session. */
export interface Setting {
  cwd: string;
  tools: Tools;
  /** How many times the harness has asked for a summary. */
  compactions(): number;
  /** A lane for the requests of the next subagent. */
  childLane(agentType?: string): Lane;
}

/** More than Belay's three holds without progress. */
const MOST_CLOSING_WORDS = 10;

const COMPACTION_POLLS = 300;

/** The scripted model. Each step gives the text that the model receives next: the tool's result and any hook's words. */
export class Model {
  constructor(private readonly lane: Lane, private readonly setting: Setting) {}

  /** What was new in the latest request. Before the first step, that is the prompt and the context that came with it. */
  get received(): string {
    return this.lane.received.at(-1) ?? "";
  }

  /** All that the latest request tells the model, the system prompt aside. */
  get context(): string {
    return this.lane.latest.conversation.filter((text) => text !== null).join("\n");
  }

  /** The model that the harness asked for. */
  get name(): string {
    return this.lane.latest.model;
  }

  /** Tries to end the turn, or a subagent's work. Gives the words that sent it back, or `undefined` if it was let go. */
  say(text: string): Promise<string | undefined> {
    this.lane.announce("says", text);
    return this.lane.send(
      this.lane.latest.actor === "child" ? this.setting.tools.report(text, this.lane.agentType) : { text },
    );
  }

  shell(command: string): Promise<string> {
    this.lane.announce("runs", command);
    return this.setting.tools.shell(this.#call, command);
  }

  read(path: string): Promise<string> {
    this.lane.announce("reads", path);
    return this.setting.tools.read(this.#call, this.#absolute(path));
  }

  write(path: string, content: string): Promise<string> {
    this.lane.announce("writes", `${path}\n${content}`);
    return this.setting.tools.write(this.#call, this.#absolute(path), content);
  }

  /** Replaces whole lines, which must occur once. */
  edit(path: string, before: string, after: string): Promise<string> {
    this.lane.announce("edits", `${path}\n- ${before}\n+ ${after}`);
    return this.setting.tools.edit(this.#call, this.#absolute(path), before, after);
  }

  /** Asks with the harness's question tool. The user picks the first option. */
  ask(question: string, options: string[], header = "Question"): Promise<string> {
    this.lane.announce("asks", question);
    return this.setting.tools.ask(this.#call, question, options, header);
  }

  mcp(server: string, tool: string, input: Json): Promise<string> {
    this.lane.announce("calls", `${server} ${tool} ${JSON.stringify(input)}`);
    return this.setting.tools.mcp(this.#call, server, tool, input);
  }

  /** Calls one of this harness's own tools. */
  tool(name: string, input: ToolUse["input"], namespace?: string): Promise<string> {
    this.lane.announce("calls", `${name} ${JSON.stringify(input)}`);
    return this.setting.tools.native(this.#call, { name, input, namespace });
  }

  /** Runs a subagent to its end, and gives what the parent then receives. `script` is skipped if none starts. */
  async spawn(spawn: Spawn, script: Script): Promise<string> {
    this.lane.announce("spawns", spawn.prompt);
    const child = this.setting.childLane(spawn.type);
    const parent = this.setting.tools.spawn(this.#call, spawn).finally(() => child.end());
    const [received] = await Promise.all([parent, play(child, this.setting, script)]);
    return received;
  }

  /** Runs a harmless command with the context reported full, so that the harness compacts in mid-turn. */
  async compact(): Promise<string> {
    this.lane.announce("runs", "true, with its context full");
    const before = this.setting.compactions();
    const received = await this.setting.tools.shell((use) => this.#call({ ...use, fillsContext: true }), "true");
    // Copilot CLI asks for the summary beside the turn.
    for (let polls = 0; this.setting.compactions() === before; polls++) {
      if (polls === COMPACTION_POLLS) {
        throw new Error("The harness did not compact. Is there an earlier turn to summarise?");
      }
      await delay(100);
    }
    return received;
  }

  #absolute(path: string): string {
    return resolve(this.setting.cwd, path);
  }

  #call = async (use: ToolUse & Reply): Promise<string> => {
    const received = await this.lane.send(use);
    if (received === undefined) throw new Error(`The turn ended during the call of ${use.name}.`);
    return received;
  };
}

/** Plays one turn of an agent, if the harness starts one. */
export async function play(lane: Lane, setting: Setting, script?: Script): Promise<void> {
  lane.received = [];
  if (await lane.next() === undefined) return;
  const model = new Model(lane, setting);
  await script?.(model);
  for (let said = 0; lane.isOpen; said++) {
    if (said === MOST_CLOSING_WORDS) throw new Error(`The ${lane.name} was sent back ${said} times after its script.`);
    await model.say("That is all.");
  }
}
