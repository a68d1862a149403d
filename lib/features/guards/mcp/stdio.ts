/** MCP's stdio framing: one JSON message to a line. */
import { writeAll } from "../../../base/files.ts";

export function writeLine(line: string): void {
  writeAll(Deno.stdout, `${line}\n`);
}

/** Hands over each line in turn, and waits for `take` before the next. */
export async function eachLine(
  stream: ReadableStream<Uint8Array>,
  take: (line: string) => unknown,
): Promise<undefined> {
  const decoder = new TextDecoder();
  let pending = "";
  for await (const bytes of stream) {
    const pieces = decoder.decode(bytes, { stream: true }).split("\n");
    pieces[0] = pending + pieces[0];
    pending = pieces.pop() ?? "";
    for (const line of pieces) await take(line);
  }
  if (pending) await take(pending);
}
