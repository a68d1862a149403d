import { assert, assertEquals } from "@std/assert";
import { StreamMask } from "../../lib/base/secret_stream.ts";

const RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const KEY_START = "-----BEGIN RSA PRIVATE KEY-----";

function inPieces(text: string, size: number): string {
  const mask = new StreamMask();
  let shown = "";
  for (let at = 0; at < text.length; at += size) shown += mask.push(text.slice(at, at + size));
  return shown + mask.end();
}

Deno.test("secrets are masked however the stream is cut", () => {
  const key = `${KEY_START}\n${RANDOM}\nQQ==\n-----END RSA PRIVATE KEY-----`;
  const form =
    "using % now\r\nthe password: % is set\nkey: %\nlogin --password % ok\nredis://:%@db\n+ echo % | docker login --password-stdin";
  const secrets = [`ghp_${RANDOM}`, "swordfish", key, "'two words'", "a/b", "swordfish"];
  const text = secrets.reduce((filled, secret) => filled.replace("%", secret), form);
  for (let size = 1; size <= text.length; size++) assertEquals(inPieces(text, size), form.replaceAll("%", "[masked]"));
});

Deno.test("a line without an end is passed on, with its secrets masked", () => {
  const text = `DB_PASSWORD=${RANDOM} some words `.repeat(5000);
  assertEquals(inPieces(text, 4099), text.replaceAll(RANDOM, "[masked]"));
  assert(new StreamMask().push("x".repeat(100_000)).length > 90_000);
});

Deno.test("a question shows before its line ends", () => {
  assertEquals(new StreamMask().push("done\nOk to proceed? (y) "), "done\nOk to proceed? (y) ");
});

Deno.test("the first line of a key does not swallow the output after it", () => {
  assertEquals(inPieces(`expected ${KEY_START}\n1 test failed\n`, 7), "expected [masked]\n1 test failed\n");
});
