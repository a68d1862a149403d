import { type Api, eventStream, type Json, type Reply, SUMMARY } from "../driver.ts";

interface Part {
  text?: string;
  functionResponse?: { response: Json };
}

interface Body {
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations?: { name: string }[] }[];
}

const FULL_CONTEXT_TOKENS = 600_000;

/** Google's Gemini API. Only the agent loop streams. */
export const geminiApi: Api = {
  async read(request) {
    const [, model = "", method] = /models\/([^:]+):(\w+)/.exec(request.url) ?? [];
    if (method === "countTokens") return { stock: Response.json({ totalTokens: 100 }) };
    const { contents, tools = [] }: Body = await request.json();
    const conversation = contents.map(({ role, parts }) => role === "model" ? null : parts.map(textOf).join("\n"));
    if (method !== "streamGenerateContent") {
      const compaction = conversation.at(-1)?.includes("<state_snapshot>");
      const text = compaction ? `<state_snapshot>${SUMMARY}</state_snapshot>` : "{}";
      return { stock: Response.json(responseTo({ text })), compaction };
    }
    const isChild = tools.some((group) => group.functionDeclarations?.some(({ name }) => name === "complete_task"));
    return { actor: isChild ? "child" : "root", model, conversation };
  },
  answer: (reply) => eventStream([responseTo(reply)]),
};

function textOf({ text, functionResponse }: Part): string {
  const values = Object.values(functionResponse?.response ?? {});
  return text ?? values.map((value) => typeof value === "string" ? value : JSON.stringify(value)).join("\n");
}

function responseTo(reply: Reply): Json {
  const part = "text" in reply ? { text: reply.text } : { functionCall: { name: reply.name, args: reply.input } };
  const tokens = reply.fillsContext ? FULL_CONTEXT_TOKENS : 100;
  return {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
  };
}
