import { type Api, eventStream, type Json, type Reply, SUMMARY, uniqueId } from "../driver.ts";

interface Body {
  model: string;
  messages: { role: string; content: string | { text?: string }[] | null }[];
  tools?: unknown[];
  stream?: boolean;
}

export const CONTEXT_TOKENS = 200_000;

/** OpenAI's chat completions API, which Copilot CLI speaks to a provider of the user's own. */
export const copilotApi: Api = {
  async read(request) {
    if (!request.url.endsWith("/chat/completions")) return { stock: Response.json({}, { status: 404 }) };
    const { model, messages: [system, ...messages], tools, stream }: Body = await request.json();
    const conversation = messages.map(({ role, content }) => role === "assistant" ? null : textOf(content));
    const compaction = conversation.at(-1)?.includes("<overview>");
    if (compaction || !tools?.length) return { stock: (stream ? streamed : whole)({ text: SUMMARY }), compaction };
    const isRoot = /^You are (?:the )?GitHub Copilot/.test(textOf(system?.content));
    return { actor: isRoot ? "root" : "child", model, conversation };
  },
  answer: streamed,
};

function textOf(content: Body["messages"][number]["content"] | undefined): string {
  return Array.isArray(content) ? content.map(({ text }) => text ?? "").join("\n") : content ?? "";
}

function streamed(reply: Reply): Response {
  return eventStream([completion(reply, "delta")]);
}

function whole(reply: Reply): Response {
  return Response.json(completion(reply, "message"));
}

function completion(reply: Reply, form: "delta" | "message"): Json {
  const said = "text" in reply ? { content: reply.text } : { tool_calls: [toolCall(reply.name, reply.input)] };
  const prompt_tokens = reply.fillsContext ? CONTEXT_TOKENS : 100;
  return {
    id: uniqueId("chatcmpl"),
    object: form === "delta" ? "chat.completion.chunk" : "chat.completion",
    created: 1,
    model: "scripted",
    choices: [{
      index: 0,
      [form]: { role: "assistant", ...said },
      finish_reason: "text" in reply ? "stop" : "tool_calls",
    }],
    usage: { prompt_tokens, completion_tokens: 10, total_tokens: prompt_tokens + 10 },
  };
}

function toolCall(name: string, input: Json | string): Json {
  const call = typeof input === "string"
    ? { type: "custom", custom: { name, input } }
    : { type: "function", function: { name, arguments: JSON.stringify(input) } };
  return { index: 0, id: uniqueId("call"), ...call };
}
