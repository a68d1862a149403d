import { type Api, eventStream, type Json, type Reply, SUMMARY, uniqueId } from "../driver.ts";

type Content = string | { text?: string; encrypted_content?: string }[];

interface Item {
  type: string;
  role?: string;
  content?: Content;
  output?: Content;
}

interface TurnMetadata {
  request_kind?: string;
  thread_source?: string;
}

/** The tokens in use at which the rig has Codex compact. */
export const COMPACTION_LIMIT = 100_000;

/** OpenAI's Responses API. */
export const codexApi: Api = {
  async read(request) {
    if (!request.url.endsWith("/responses")) return { stock: new Response(null, { status: 404 }) };
    const { model, input }: { model: string; input: Item[] } = await request.json();
    const { request_kind: kind = "turn", thread_source: source = "user" }: TurnMetadata = JSON.parse(
      request.headers.get("x-codex-turn-metadata") ?? "{}",
    );
    if (kind !== "turn" || !["user", "subagent"].includes(source)) {
      return { stock: answer({ text: SUMMARY }), compaction: kind === "compaction" };
    }
    const conversation = input.map((item) => isModels(item) ? null : textOf(item.content ?? item.output));
    return { actor: source === "user" ? "root" : "child", model, conversation };
  },
  answer,
};

const isModels = ({ type, role }: Item) => role === "assistant" || type.endsWith("_call");

function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map((part) => part.text ?? part.encrypted_content).join("\n");
}

function answer(reply: Reply): Response {
  const id = uniqueId("resp");
  const tokens = reply.fillsContext ? COMPACTION_LIMIT + 1 : 100;
  const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
  return eventStream([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: itemOf(reply) },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function itemOf(reply: Reply): Json {
  if ("text" in reply) {
    return {
      type: "message",
      role: "assistant",
      id: uniqueId("msg"),
      content: [{ type: "output_text", text: reply.text }],
    };
  }
  const { name, namespace, input } = reply;
  const call = { call_id: uniqueId("call"), name, namespace };
  return typeof input === "string"
    ? { type: "custom_tool_call", ...call, input }
    : { type: "function_call", ...call, arguments: JSON.stringify(input) };
}
