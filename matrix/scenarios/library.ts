import { assertEquals, assertStringIncludes } from "@std/assert";
import { compile } from "../../install/build.ts";
import { MATRIX_CACHE, REPOSITORY, type Scenario } from "../rig/mod.ts";

const EXECUTABLE = `${MATRIX_CACHE}/lockfile-guard`;

export const scenarios: Scenario[] = [{
  behaviour: "The documented example hook, compiled once, refuses an edit without Belay installed",
  files: { "package-lock.json": "locked\n" },
  prepare: async () => void await compile(`${REPOSITORY}/docs/examples/lockfile_guard.ts`, EXECUTABLE),
  install: (stage) => Promise.resolve(stage.config.addHook("pre-tool-use", EXECUTABLE)),
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Bump the version.", async (model) => {
      assertStringIncludes(await model.edit("package-lock.json", "locked", "edited"), "lockfile-edit");
      assertStringIncludes(await model.shell("echo edited > package-lock.json"), "lockfile-edit");
      await model.shell("cp package-lock.json copy.txt");
    });
    assertEquals([stage.read("package-lock.json"), stage.read("copy.txt")], ["locked\n", "locked\n"]);
  },
}];
