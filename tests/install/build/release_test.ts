import { assertEquals, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../../lib/base/files.ts";
import { inScratch, REPOSITORY } from "../../support/scratch.ts";

async function release(...flags: string[]) {
  const args = ["run", "-A", "install/build/release.ts", ...flags];
  const env = { BELAY_BUILD_RUNTIME: "conda" };
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, env, cwd: REPOSITORY }).output();
  return { code, stderr: new TextDecoder().decode(stderr) };
}

Deno.test("a release refuses the conda runtime, and names the local trial", () =>
  inScratch(async (folder) => {
    const { code, stderr } = await release("--out", folder);
    assertEquals(code, 1);
    assertStringIncludes(stderr, "--local-trial");
    assertEquals(entriesOf(folder), []);
  }));

Deno.test("a release with a mistyped flag is a wrong call", async () => {
  const { code, stderr } = await release("--local-trail");
  assertEquals(code, 2);
  assertStringIncludes(stderr, "Unknown argument --local-trail");
});
