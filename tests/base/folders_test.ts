import { assertEquals } from "@std/assert";
import { resolve } from "@std/path/posix";
import * as fc from "fast-check";
import { posix } from "node:path";
import { ancestors } from "../../lib/base/folders.ts";

Deno.test("a path resolves as on POSIX, where a backslash is a letter", async () => {
  const path = fc.array(fc.constantFrom("/", "/", ".", "..", "a", ".b", "\\", "C:")).map((parts) => parts.join(""));
  const agrees = (name, folder) => assertEquals(resolve(`/${folder}`, name), posix.resolve(`/${folder}`, name));
  await fc.assert(fc.property(path, path, agrees), { seed: 1, numRuns: 1000 });
});

Deno.test("the folders above a path end at the root, or at the start of a relative one", () => {
  assertEquals(["/a/b", "/", "a/b", ""].map(ancestors), [["/a/b", "/a", "/"], ["/"], ["a/b", "a"], [""]]);
});

Deno.test("a path of any depth has all its folders", () => {
  assertEquals(ancestors("/a".repeat(20_000)).length, 20_001);
});
