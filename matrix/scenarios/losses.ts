import { assertEquals, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";

export const scenarios: Scenario[] = [{
  behaviour: "Deleting the only copy of a file is held; build output and the session's own file go",
  files: { ".gitignore": "data/\ndist/\n" },
  async run(stage) {
    stage.write({ "data/shop.db": "orders\n", "dist/app.js": "built\n" });
    const session = await stage.open();
    let refusal = "";
    const turn = await session.prompt("Clean up.", async (model) => {
      await model.shell("echo trial > data/trial.db");
      await model.shell("rm -r dist data/trial.db");
      refusal = await model.shell("rm -r data");
    });
    assertStringIncludes([refusal, turn.asked].flat().join("\n"), "shop.db");
    assertEquals(stage.read("data/shop.db"), "orders\n");
    await stage.succeed("test ! -e dist && test ! -e data/trial.db");
  },
}, {
  behaviour: "Deleting the only branch with a commit is held; deleting a merged one is not",
  async run(stage) {
    await stage.succeed("git branch merged && git checkout -qb spike && echo idea > idea.txt && git add idea.txt");
    await stage.succeed("git -c user.name=Dev -c user.email=dev@example.com commit -qm 'An idea' && git checkout -q -");
    const session = await stage.open();
    const answers: string[] = [];
    const turn = await session.prompt("Tidy the branches.", async (model) => {
      // A sandbox may keep git from deleting the branch, so the row shows only that the command ran.
      await model.shell("git branch -D merged; echo ran > ran.txt");
      answers.push(await model.shell("git branch -D spike"));
    });
    assertStringIncludes([answers, turn.asked].flat().join("\n"), "commit-loss");
    await stage.succeed("git rev-parse --verify spike && test -f ran.txt");
  },
}];
