import { assertEquals, assertThrows } from "@std/assert";
import { BelayError } from "../../lib/base/errors.ts";
import { readToml } from "../../lib/base/toml.ts";

const read = (text) => JSON.parse(JSON.stringify(readToml("a.toml", text)));

Deno.test("valid TOML is read, whichever import map the build has", () => {
  assertEquals(read('[guards.severity]\nx = "block"\n[guards]\ny = 1\n'), {
    guards: { severity: { x: "block" }, y: 1 },
  });
  assertEquals(read('env = {\n  A = "1",\n}\n'), { env: { A: "1" } });
  assertEquals(read("\ufeff[a]\r\n[b]\r\n"), { a: {}, b: {} });
});

Deno.test("a repeated key is an error that names its line and quotes none of the file", () => {
  const { message } = assertThrows(() => read('key = "first"\nkey = "second"\n'), BelayError, "a.toml, line 2");
  assertEquals(/first|second/.test(message), false);
});
