import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { bundle } from "../../install/bundle.ts";
import { joinChunks, writeModules } from "../../install/join.ts";
import { LAYOUTS } from "../../install/layouts.ts";
import { PERMISSIONS } from "../../install/toolchain.ts";
import { HARNESS_NAMES } from "../../lib/harness/names.ts";
import { readAnswer, shellTool } from "../support/payloads.ts";
import { inScratch, REPOSITORY } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";

// The other tests run whichever runtime built `dist`, which may be the older one.
Deno.test("the modules that a release compiles run on this Deno, with a release's permissions", () =>
  inWorld({}, async (world) => {
    const split = await bundle(`${REPOSITORY}/install/main.ts`, world.folder, { layouts: LAYOUTS });
    const run = ["run", "--no-config", ...PERMISSIONS, await writeModules(split, LAYOUTS.general)];
    const env = { DENO_NO_UPDATE_CHECK: "1" };
    const agent = world.agent();
    const stdin = JSON.stringify(
      agent.payload("pre-tool-use", shellTool("claude", "rm -rf .git 2>/dev/null >/dev/stderr")),
    );
    const hook = await world.run(Deno.execPath(), [...run, "hook", "pre-tool-use", "--harness=claude"], { stdin, env });
    assertStringIncludes(readAnswer(hook.stdout).refusal, "vital-delete");
    const started = await world.run(Deno.execPath(), [...run, "start", "Fix", "--json", "--session", agent.id], {
      env,
    });
    assertEquals(started.json.phase, "plan");
  }));

Deno.test("a frequent hook compiles little, and loading it or an adapter loads nothing rare", () =>
  inScratch(async (folder) => {
    const split = await bundle(`${REPOSITORY}/install/main.ts`, folder, { layouts: LAYOUTS });
    for (const hook of ["pre-tool-use", "post-tool-use", "user-prompt-submit", "stop"]) {
      const chunks = await joinChunks(split, LAYOUTS.hooks[hook], { format: "cjs", without: "install/cli.ts" });
      const loaded = new Map();
      const load = (name) => {
        if (!loaded.has(name)) {
          loaded.set(name, {});
          new Function("exports", "require", chunks.get(name).code)(loaded.get(name), lazily);
        }
        return loaded.get(name);
      };
      const lazily = (name) => new Proxy({}, { get: (_, key) => load(name)[key] });
      const usual = ["hook", ...HARNESS_NAMES].map((name) => `./+${name}.js`);
      usual.forEach(load);
      assertEquals(
        [...loaded.keys()].filter((name) => !/^\.\/(?:\+(?:hook|claude|codex|gemini))+\.js$/.test(name)),
        [],
      );
      // Each kilobyte costs a third of a millisecond on every call. See docs/performance.md before raising this.
      assert(chunks.get("./+hook.js").code.length < 26_000, `${hook} has grown`);
    }
  }));
