/**
 * What differs between MCP's two generations. Before 2026-07-28, `initialize` opens a connection, and a server asks
 * the user by a request of its own. Since then, each message carries those facts in `_meta`, and a server asks by
 * answering `input_required`, after which the client repeats the call with the user's answer.
 */
import { dig, listAt, textAt } from "../../../harness/payload.ts";

const META = "io.modelcontextprotocol/";

/** Whether a request with these parameters is of protocol 2026-07-28 or later. */
export function isStateless(params: unknown): boolean {
  return textAt(params, "_meta", `${META}protocolVersion`) !== undefined;
}

/** The name that a server gives itself in a result, as one part of `mcp__<server>__<tool>`. */
export function serverNameIn(result: unknown): string | undefined {
  const name = textAt(result, "_meta", `${META}serverInfo`, "name") ?? textAt(result, "serverInfo", "name");
  return name?.replace(/[^\w-]+/g, "-") || undefined;
}

/** Whether the parameters of `initialize`, or of a stateless request, say that the client shows forms to the user. */
export function showsForms(params: unknown): boolean {
  const capabilities = dig(params, "_meta", `${META}clientCapabilities`) ?? dig(params, "capabilities");
  const modes = dig(capabilities, "elicitation");
  // A client that names no mode shows forms.
  return Boolean(modes) && (dig(modes, "form") !== undefined || dig(modes, "url") === undefined);
}

/** The request that puts a held call to the user. */
export function permissionRequest(message: string): object {
  // A host that approves empty forms by itself cannot fill in a required field.
  const requestedSchema = {
    type: "object",
    properties: { allow: { type: "boolean", title: "Allow this call" } },
    required: ["allow"],
  };
  return { method: "elicitation/create", params: { message, requestedSchema } };
}

export function isPermission(answer: unknown): boolean {
  return textAt(answer, "action") === "accept" && dig(answer, "content", "allow") === true;
}

/** The result for a call with these parameters that does not reach the server. */
export function refusal(text: string, params: unknown): object {
  const result = { content: [{ type: "text", text }], isError: true };
  return isStateless(params) ? { ...result, resultType: "complete" } : result;
}

/** Claude Code drops the text blocks of a result that has structured content, but keeps its resources. */
export function withNote(result: object | null, text: string): object {
  const note = dig(result, "structuredContent") === undefined
    ? { type: "text", text }
    : { type: "resource", resource: { uri: "belay:note", mimeType: "text/plain", text } };
  return { ...result, content: [...listAt(result, "content"), note] };
}

/** `complete`, or `input_required` for a result that only asks for more. */
export function resultTypeOf(result: unknown): string {
  return textAt(result, "resultType") ?? "complete";
}

/** Whether the call repeats an earlier one that was answered with `input_required`. */
export function isRepeat(params: unknown): boolean {
  return dig(params, "inputResponses") !== undefined || dig(params, "requestState") !== undefined;
}

/** What a call and its repeat have in common: the tool, its arguments, and the state that the answer handed out. */
export function repeatKey(params: unknown, requestState: string | undefined): string {
  return JSON.stringify([dig(params, "name"), dig(params, "arguments"), requestState]);
}
