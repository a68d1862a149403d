import { assertEquals } from "@std/assert";
import { arrivedPayload } from "../../lib/runtime/stdin.ts";

Deno.test("a payload is taken from a read that is under way only once all of it is there", () => {
  const value = { tool_input: { command: "echo '{}' é" }, more: { nested: {} } };
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const seenWithout = (start, end) => {
    const buffer = new Uint8Array(bytes.length + 10);
    buffer.set(bytes);
    return arrivedPayload({ buffer: buffer.fill(0, start, end) })?.value;
  };
  for (let at = 0; at < bytes.length; at++) {
    assertEquals([seenWithout(at), seenWithout(at, at + 1)], [undefined, undefined], `byte ${at}`);
  }
  assertEquals(seenWithout(bytes.length), value);
});
