/** Stands between an MCP client and a server. It relays lines, so that whatever it does not judge passes unchanged. */
import { randomId } from "../../base/digest.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { readMcpCall } from "../../harness/mcp.ts";
import { dig, listAt, textAt } from "../../harness/payload.ts";
import type { Caller } from "../commands.ts";
import { passageOf } from "./gate.ts";

export interface Ends {
  toClient(line: string): void;
  toServer(line: string): Promise<void>;
}

export class Relay {
  #server = "server";
  #canAsk = false;
  /** By request id, the notes that wait for the server's result. */
  #notes = new Map<unknown, string>();
  /** By the id of our own question to the user, what to do with the answer. */
  #questions = new Map<unknown, (agreed: boolean) => void | Promise<void>>();

  constructor(readonly ends: Ends, readonly caller: () => Caller) {}

  async fromClient(line: string): Promise<void> {
    const message = parseJsonLine(line);
    if (Array.isArray(message) && message.some((each) => textAt(each, "method") === "tools/call")) {
      for (const each of message) await this.fromClient(JSON.stringify(each));
      return;
    }
    const [id, method] = [dig(message, "id"), textAt(message, "method")];
    if (method === "tools/call") return this.#guard(line, id, dig(message, "params"));
    if (method === "initialize") this.#canAsk = dig(message, "params", "capabilities", "elicitation") !== undefined;
    if (method === "notifications/cancelled") this.#notes.delete(dig(message, "params", "requestId"));
    const settle = method === undefined && this.#questions.get(id);
    if (!settle) return this.ends.toServer(line);
    this.#questions.delete(id);
    await settle(
      textAt(message, "result", "action") === "accept" && dig(message, "result", "content", "allow") === true,
    );
  }

  fromServer(line: string): void {
    const message = parseJsonLine(line);
    const [id, result] = [dig(message, "id"), dig(message, "result")];
    this.#server = textAt(result, "serverInfo", "name")?.replace(/[^a-z\d-]+/gi, "-") || this.#server;
    const note = textAt(message, "method") === undefined ? this.#notes.get(id) : undefined;
    if (note) this.#notes.delete(id);
    if (!note || typeof result !== "object") return this.ends.toClient(line);
    const content = [...listAt(result, "content"), { type: "text", text: note }];
    this.#send({ id, result: { ...result, content } });
  }

  async #guard(line: string, id: unknown, params: unknown): Promise<void> {
    const caller = this.caller();
    const input = { ...dig(params, "arguments") as object };
    const call = readMcpCall(this.#server, textAt(params, "name") ?? "", input, caller.cwd);
    const passage = await passageOf(call, caller, this.#canAsk);
    const refuse = (text: string) => this.#send({ id, result: { content: [{ type: "text", text }], isError: true } });
    if (passage.kind === "refuse") return refuse(passage.reason);
    if (passage.kind === "pass") {
      if (passage.note) this.#notes.set(id, passage.note);
      return this.ends.toServer(line);
    }
    const question = `belay-${randomId()}`;
    this.#questions.set(question, (agreed) => agreed ? this.ends.toServer(line) : refuse(passage.reason));
    // A host that approves empty forms by itself cannot fill in a required field.
    const requestedSchema = {
      type: "object",
      properties: { allow: { type: "boolean", title: "Allow this call" } },
      required: ["allow"],
    };
    this.#send({ id: question, method: "elicitation/create", params: { message: passage.question, requestedSchema } });
  }

  #send(message: object): void {
    this.ends.toClient(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }
}
