/** Stands between an MCP client and a server. It relays lines, so that whatever it does not judge passes unchanged. */
import { randomId } from "../../../base/digest.ts";
import { parseJsonLine } from "../../../base/lines.ts";
import { lines } from "../../../base/text.ts";
import type { ToolCall } from "../../../harness/event.ts";
import { readMcpCall } from "../../../harness/mcp.ts";
import { dig, textAt } from "../../../harness/payload.ts";
import type { GuardCaller } from "../commands.ts";
import { type CallDecision, decideCall, ruleForOtherServer } from "./gate.ts";
import * as protocol from "./protocol.ts";
import { otherServerName } from "./wording.ts";

export interface Ends {
  toClient(line: string): void;
  toServer(line: string): Promise<void>;
}

interface CallRequest {
  line: string;
  id: unknown;
  params: unknown;
}

type Hold = Extract<CallDecision, { kind: "ask" }>;

/** Starts the id of each question that is Belay's, and not the server's. */
const OWN_QUESTION = "belay-";

export class Relay {
  #reportedName?: string;
  #initializedWithForms = false;
  #hasNotedOtherName = false;
  /** By request id, the calls that the server is working on, and the note for each one's result. */
  #running = new Map<unknown, { params: unknown; note: string }>();
  /** By question id, the calls that wait for the user. */
  #held = new Map<unknown, { request: CallRequest; hold: Hold }>();
  /** By repeat key, the notes of the calls that were let through, and for which the server wants more input. */
  #interrupted = new Map<string, string>();

  /** `givenName` is the server's name in the user's rules, if the user stated it. */
  constructor(readonly ends: Ends, readonly caller: () => GuardCaller, readonly givenName?: string) {}

  async fromClient(line: string): Promise<void> {
    const message = parseJsonLine(line);
    if (Array.isArray(message) && message.some((each) => textAt(each, "method") === "tools/call")) {
      for (const each of message) await this.fromClient(JSON.stringify(each));
      return;
    }
    const id = dig(message, "id");
    const method = textAt(message, "method");
    const params = dig(message, "params");
    if (method === "tools/call") return this.#call({ line, id, params });
    if (method === undefined && String(id).startsWith(OWN_QUESTION)) return this.#settle(id, dig(message, "result"));
    if (method === "initialize") this.#initializedWithForms = protocol.showsForms(params);
    if (method === "notifications/cancelled") this.#forget(dig(params, "requestId"));
    await this.ends.toServer(line);
  }

  fromServer(line: string): void {
    const message = parseJsonLine(line);
    const id = dig(message, "id");
    const result = dig(message, "result");
    this.#reportedName ??= protocol.serverNameIn(result);
    const call = textAt(message, "method") === undefined ? this.#running.get(id) : undefined;
    if (!call) return this.ends.toClient(line);

    this.#running.delete(id);
    const type = protocol.resultTypeOf(result);
    if (type === "input_required") {
      this.#interrupted.set(protocol.repeatKey(call.params, textAt(result, "requestState")), call.note);
    }
    if (!call.note || type !== "complete" || typeof result !== "object") return this.ends.toClient(line);
    this.#send({ id, result: protocol.withNote(result, call.note) });
  }

  #call(request: CallRequest): Promise<void> {
    const { params } = request;
    const state = textAt(params, "requestState");
    const key = protocol.repeatKey(params, state);
    const note = protocol.isRepeat(params) ? this.#interrupted.get(key) : undefined;
    if (note !== undefined) {
      this.#interrupted.delete(key);
      return this.#forward(request, note);
    }
    if (!state?.startsWith(OWN_QUESTION)) return this.#judge(request);

    const fresh = withoutAnswer(request);
    const held = this.#held.get(state);
    // An answer counts only for the very call that the user was asked about.
    if (!held || protocol.repeatKey(held.request.params, state) !== key) return this.#judge(fresh);
    held.request = fresh;
    return this.#settle(state, dig(params, "inputResponses", state));
  }

  async #judge(request: CallRequest): Promise<void> {
    const { params } = request;
    const caller = this.caller();
    const input = { ...dig(params, "arguments") as object };
    const call = readMcpCall(this.givenName ?? this.#reportedName, textAt(params, "name") ?? "", input, caller.cwd);
    const canAsk = protocol.isStateless(params) ? protocol.showsForms(params) : this.#initializedWithForms;
    const decision = await decideCall(call, caller, canAsk);
    if (decision.kind === "refuse") return this.#refuse(request, decision.reason);
    if (decision.kind === "ask") return this.#ask(request, decision);
    await this.#forward(request, lines(decision.note, await this.#otherNameNote(call, caller)));
  }

  /** A server may call itself otherwise than the harness does, and a rule must not miss it in silence. */
  async #otherNameNote(call: ToolCall, caller: GuardCaller): Promise<string | undefined> {
    if (this.givenName || !this.#reportedName || this.#hasNotedOtherName) return undefined;
    const rule = await ruleForOtherServer(call, caller);
    if (!rule) return undefined;
    this.#hasNotedOtherName = true;
    return otherServerName(rule, this.#reportedName);
  }

  #ask(request: CallRequest, hold: Hold): void {
    const question = `${OWN_QUESTION}${randomId()}`;
    this.#held.set(question, { request, hold });
    const form = protocol.permissionRequest(hold.question);
    if (!protocol.isStateless(request.params)) return this.#send({ id: question, ...form });
    const result = { resultType: "input_required", inputRequests: { [question]: form }, requestState: question };
    this.#send({ id: request.id, result });
  }

  async #settle(question: unknown, answer: unknown): Promise<void> {
    const held = this.#held.get(question);
    if (!held) return;
    this.#held.delete(question);
    if (protocol.isPermission(answer)) await this.#forward(held.request, held.hold.note);
    else this.#refuse(held.request, held.hold.reason);
  }

  /** A call that the client has cancelled must not run when the user answers later. */
  #forget(id: unknown): void {
    this.#running.delete(id);
    for (const [question, { request }] of this.#held) {
      if (request.id === id) this.#held.delete(question);
    }
  }

  #forward({ line, id, params }: CallRequest, note: string): Promise<void> {
    this.#running.set(id, { params, note });
    return this.ends.toServer(line);
  }

  #refuse({ id, params }: CallRequest, reason: string): void {
    this.#send({ id, result: protocol.refusal(reason, params) });
  }

  #send(message: object): void {
    this.ends.toClient(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }
}

/** The server never asked Belay's question, so it gets the call as if for the first time. */
function withoutAnswer({ id, params }: CallRequest): CallRequest {
  const fresh = { ...params as object, requestState: undefined, inputResponses: undefined };
  return { id, params: fresh, line: JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: fresh }) };
}
