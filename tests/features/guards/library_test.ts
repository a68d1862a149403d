import { assertEquals, assertStringIncludes } from "@std/assert";
import { lockfileEdit } from "../../../docs/examples/lockfile_guard.ts";
import { testRules } from "../../../lib/mod.ts";
import { REPOSITORY } from "../../support/scratch.ts";

Deno.test("the example hook passes its own fixtures", async () => {
  assertEquals(await testRules([lockfileEdit]), [{ id: "lockfile-edit", fixtures: 4, problems: [] }]);
});

Deno.test("the manual shows the example that the matrix compiles", () => {
  const read = (name: string) => Deno.readTextFileSync(`${REPOSITORY}/docs/${name}`);
  assertStringIncludes(read("writing-hooks.md"), read("examples/lockfile_guard.ts"));
});
