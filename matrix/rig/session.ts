import type { Driver, Launch, ModelRequest, PromptOptions, Running, Screen } from "./driver.ts";
import { Lane, type Recorder } from "./lane.ts";
import { play, type Script, type Setting } from "./model.ts";
import type { Place } from "./process.ts";

/** What one turn came to. */
export interface Turn {
  /** All that was new to the root agent's model in this turn. Empty if the prompt never reached it. */
  received: string;
  /** What hooks showed the user. */
  shown: string;
  /** The permission prompts that the user had to answer. */
  asked: string[];
}

/** One session of a real harness, and the server on loopback that it takes for its model. */
export class Session {
  #root: Lane;
  #children: Lane[] = [];
  #compactions = 0;
  #shown: string[] = [];
  #asked: string[] = [];
  #running?: Running;
  #stopServing = new AbortController();
  #setting: Setting;

  constructor(private readonly driver: Driver, private readonly place: Place, private readonly record: Recorder) {
    this.#root = new Lane("model", record);
    this.#setting = {
      cwd: place.cwd,
      tools: driver.tools,
      compactions: () => this.#compactions,
      childLane: (agentType) => {
        const lane = new Lane("subagent", record, agentType);
        this.#children.push(lane);
        return lane;
      },
    };
  }

  /** The harness's id for the session, known once a prompt has been sent. */
  get id(): string {
    return this.#harness.id();
  }

  async launch(extras: Pick<Launch, "args" | "addedHooks" | "asksForCommands">): Promise<void> {
    const address = { hostname: "127.0.0.1", port: 0, signal: this.#stopServing.signal, onListen() {} };
    const server = Deno.serve(address, (request) => this.#serve(request));
    const modelUrl = `http://127.0.0.1:${server.addr.port}`;
    this.#running = await this.driver.launch({ ...this.place, ...extras, modelUrl, screen: this.#screen() });
  }

  /** The user types `text`, and the model follows `script` until the turn ends. */
  async prompt(text: string, script?: Script, options: PromptOptions = {}): Promise<Turn> {
    this.record("user types", text);
    await this.#harness.prompt(text, options);
    return await this.follow(script);
  }

  /** Plays a turn that the harness starts by itself, as for a goal or a finished background command. */
  async follow(script?: Script): Promise<Turn> {
    await play(this.#root, this.#setting, script);
    const received = this.#root.received.join("\n");
    return { received, shown: this.#shown.splice(0).join("\n"), asked: this.#asked.splice(0) };
  }

  /** The user quits, and the session's end hooks run. */
  async close(): Promise<void> {
    await this.#harness.close();
    await this.kill();
  }

  /** The harness dies with no warning. */
  async kill(): Promise<void> {
    await this.#running?.kill();
    this.#stopServing.abort();
  }

  get #harness(): Running {
    if (!this.#running) throw new Error("The session was never launched.");
    return this.#running;
  }

  async #serve(raw: Request): Promise<Response> {
    const request = await this.driver.api.read(raw);
    if ("stock" in request) {
      if (request.compaction) this.record("harness", `compaction ${++this.#compactions}`);
      return request.stock;
    }
    const lane = request.actor === "root" ? this.#root : this.#childFor(request);
    return this.driver.api.answer(await lane?.arrive(request) ?? this.driver.tools.report("I had no script."));
  }

  /** A subagent that has started another is known by how its conversation opens. Any other request is the latest's. */
  #childFor({ conversation: [opening] }: ModelRequest): Lane | undefined {
    const atWork = this.#children.filter(({ hasEnded }) => !hasEnded);
    return atWork.find((lane) => lane.opening === opening) ?? atWork.at(-1);
  }

  #screen(): Screen {
    const keep = (who: string, list: string[]) => (text: string) => {
      list.push(text);
      this.record(who, text);
    };
    return {
      show: keep("user sees", this.#shown),
      askPermission: keep("user is asked", this.#asked),
      log: (text) => this.record("harness", text),
      endTurn: () => this.#root.end(),
      crash: (error) => [this.#root, ...this.#children].forEach((lane) => lane.fail(error)),
    };
  }
}
