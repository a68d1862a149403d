import { assertEquals } from "@std/assert";
import { FIXTURES } from "../../support/scratch.ts";
import { inWorld, type World } from "../../support/world.ts";

/** Runs `body` in a home full of things to lose, which `losses-setting.sh` describes. */
export function inSetting(body: (world: World) => unknown) {
  return inWorld({ "src/app.js": "// app\n" }, async (world) => {
    const { code, stderr } = await world.run("sh", [`${FIXTURES}/losses-setting.sh`]);
    assertEquals(code, 0, stderr);
    await body(world);
  });
}

/** The setting, as `assertJudges` takes it. */
export function playgroundOf({ home, project, env }: World) {
  return { home, project, worktree: project, env: new Map(Object.entries(env)) };
}
