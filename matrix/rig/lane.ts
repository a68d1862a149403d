import { Channel } from "./channel.ts";
import type { ModelRequest, Reply } from "./driver.ts";

interface Waiting {
  request: ModelRequest;
  respond(reply: Reply): void;
}

/** What happened in a cell, in order. A failure's account and the demo are told from it. */
export type Recorder = (who: string, text: string) => void;

/** One agent's requests to the model. Each waits until the scenario's script answers it. */
export class Lane {
  /** What was new in each request since the turn began. */
  received: string[] = [];
  /** For a subagent, which has one turn. */
  hasEnded = false;
  #arrivals = new Channel<Waiting | undefined>();
  #waiting?: Waiting;
  #latest?: ModelRequest;

  constructor(readonly name: string, private readonly record: Recorder, readonly agentType?: string) {}

  /** Whether the harness is waiting for the model. */
  get isOpen(): boolean {
    return this.#waiting !== undefined;
  }

  get opening(): string | null | undefined {
    return this.#latest?.conversation[0];
  }

  get latest(): ModelRequest {
    if (!this.#latest) throw new Error(`The ${this.name} was never asked anything.`);
    return this.#latest;
  }

  arrive(request: ModelRequest): Promise<Reply> {
    return new Promise((respond) => this.#arrivals.put({ request, respond }));
  }

  /** The agent's turn is over. */
  end(): void {
    this.hasEnded = true;
    this.#arrivals.put(undefined);
  }

  fail(error: Error): void {
    this.#arrivals.fail(error);
  }

  /** What is new in the next request, or `undefined` if the turn ends first. */
  async next(): Promise<string | undefined> {
    this.#waiting = await this.#arrivals.take(`the next request of the ${this.name}`);
    if (!this.#waiting) return undefined;
    const before = this.received.length > 0 ? this.#latest : undefined;
    this.#latest = this.#waiting.request;
    const news = newsIn(this.#latest, before);
    this.received.push(news);
    this.announce("receives", news);
    return news;
  }

  /** Enters a step in the account. */
  announce(verb: string, what: string): void {
    this.record(`${this.name} ${verb}`, what);
  }

  send(reply: Reply): Promise<string | undefined> {
    if (!this.#waiting) throw new Error(`The ${this.name}'s turn had ended before this step.`);
    this.#waiting.respond(reply);
    return this.next();
  }
}

/** What follows the model's last words, and whatever a compaction in this turn has put in front of them. */
function newsIn({ conversation }: ModelRequest, before: ModelRequest | undefined): string {
  const lastWords = conversation.lastIndexOf(null);
  return conversation.filter((text, at) => at > lastWords || (text && before?.conversation.includes(text) === false))
    .join("\n");
}
