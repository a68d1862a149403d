import { type Api, eventStream, type Reply, SUMMARY, uniqueId } from "../driver.ts";

type Content = string | { text?: string; content?: Content }[];

interface Body {
  model: string;
  messages: { role: string; content: Content }[];
  tools?: unknown[];
}

const FULL_CONTEXT_TOKENS = 990_000;

/** Anthropic's Messages API. */
export const claudeApi: Api = {
  async read(request) {
    if (new URL(request.url).pathname !== "/v1/messages") return { stock: Response.json({}, { status: 404 }) };
    const { model, messages, tools }: Body = await request.json();
    const conversation = messages.map(({ role, content }) => role === "assistant" ? null : textOf(content));
    if (conversation.slice(conversation.lastIndexOf(null) + 1).join().includes("create a detailed summary of")) {
      return { stock: answer({ text: `<summary>${SUMMARY}</summary>` }), compaction: true };
    }
    if (!tools?.length) return { stock: answer({ text: "{}" }) };
    return { actor: request.headers.has("x-claude-code-agent-id") ? "child" : "root", model, conversation };
  },
  answer,
};

function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map((block) => block.text ?? textOf(block.content)).join("\n");
}

function answer(reply: Reply): Response {
  const usage = { input_tokens: reply.fillsContext ? FULL_CONTEXT_TOKENS : 100, output_tokens: 10 };
  const message = { id: uniqueId("msg"), type: "message", role: "assistant", model: "scripted", content: [], usage };
  const { block, delta, stop } = "text" in reply
    ? { block: { type: "text", text: "" }, delta: { type: "text_delta", text: reply.text }, stop: "end_turn" }
    : {
      block: { type: "tool_use", id: uniqueId("toolu"), name: reply.name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
      stop: "tool_use",
    };
  return eventStream([
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: 10 } },
    { type: "message_stop" },
  ]);
}
