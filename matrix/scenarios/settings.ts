import { assertEquals, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";

const SETTINGS = `[workflow]
from_a_newer_release = true

[[rules]]
id = "no-lock-edits"
severity = "block"
writes = "deps.lock"
`;

export const scenarios: Scenario[] = [{
  behaviour: "Beside an unknown key in belay.toml, the project's rules stay in force",
  files: { "belay.toml": SETTINGS, "deps.lock": "kept\n" },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Update the lock file.", async (model) => {
      assertStringIncludes(await model.shell("echo changed > deps.lock"), "no-lock-edits");
      assertStringIncludes(await model.shell("belay status"), "workflow.from_a_newer_release: no such setting");
    });
    assertEquals(stage.read("deps.lock"), "kept\n");
  },
}];
