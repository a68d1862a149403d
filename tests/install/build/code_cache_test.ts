import { assert, assertStringIncludes } from "@std/assert";
import { inScratch, REPOSITORY, writeFiles } from "../../support/scratch.ts";

// Any small Linux executable can stand in for the runtime, as the test only reads what Deno adds to it.
Deno.test({
  name: "an executable on the current runtime loads no bytecode from the temporary folder",
  ignore: Deno.build.os !== "linux",
  fn: () =>
    inScratch(async (folder) => {
      writeFiles(folder, { "entry.ts": "console.log(1);\n" });
      const script = `import { compile } from "./install/build/compile.ts";
        await compile(Deno.args[0], Deno.args[1], { runtime: "current" });`;
      const { success, stderr } = await new Deno.Command(Deno.execPath(), {
        args: ["eval", script, `${folder}/entry.ts`, `${folder}/program`],
        cwd: REPOSITORY,
        env: { DENORT_BIN: "/bin/true" },
      }).output();
      assert(success, new TextDecoder().decode(stderr));
      assertStringIncludes(Deno.readTextFileSync(`${folder}/program`), '"code_cache_key":null');
    }),
});
