import { Buffer } from "node:buffer";
import { harnessCommand } from "../harnesses.ts";
import { type Child, type Place, start } from "../process.ts";
import { type Client, jsonRpc, type Rpc } from "../rpc.ts";

export type Server = Child & Pick<Rpc, "call">;

/** The JSON-RPC interface behind Copilot's SDK. Unlike `-p`, it passes on permission prompts and questions. */
export function startServer(args: string[], place: Place, client: Client): Server {
  const rpc = jsonRpc("Copilot CLI", client, (text) => {
    child.write(`Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`);
  });
  const argv = [...harnessCommand("copilot"), "--headless", "--stdio", "--no-auto-login", ...args];
  const child = start(argv, place, { stdout: rpc.receive, stderr: client.log }, framedMessages);
  child.exited.then(rpc.end);
  return { ...child, call: rpc.call };
}

/** Each message follows a header that gives its length in bytes. */
async function* framedMessages(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  let unread = Buffer.alloc(0);
  for await (const chunk of stream) {
    unread = Buffer.concat([unread, chunk]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40)));) {
      const end = header[0].length + Number(header[1]);
      if (unread.length < end) break;
      yield unread.toString("utf8", header[0].length, end);
      unread = unread.subarray(end);
    }
  }
}
