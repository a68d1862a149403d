import { assertEquals, assertStringIncludes } from "@std/assert";
import { bundle } from "../../install/bundle.ts";
import { writeModules } from "../../install/join.ts";
import { LAYOUTS } from "../../install/layouts.ts";
import { PERMISSIONS } from "../../install/toolchain.ts";
import { readAnswer, shellTool } from "../support/payloads.ts";
import { REPOSITORY } from "../support/scratch.ts";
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
