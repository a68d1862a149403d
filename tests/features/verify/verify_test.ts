import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { asAnnotations, asMarkdown } from "../../../lib/features/verify/report.ts";
import { git } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { inProject } from "./project.ts";

const FILES = {
  "belay.toml": '[checks]\ntest = "sh tests/run.sh"\n',
  "tests/run.sh": "grep -q two value.txt || { echo 'expected two'; exit 1; }\n",
  "value.txt": "one\n",
};
const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);

Deno.test("verify works in a checkout with no session, installation or home folder", () =>
  inWorld(FILES, async (world) => {
    const verify = (...flags) => world.belay(["verify", "--base", "main", ...flags], { env: { HOME: undefined } });
    git(world.project, "checkout", "-q", "--detach");
    world.write({ "value.txt": "two\n" });
    git(world.project, "commit", "-qam", "Fix");
    const honest = await verify("--json", "--strict");
    assertEquals([honest.code, honest.json.outcome, honest.json.findings], [0, "verified", []]);
    assertEquals(git(world.project, "status", "--porcelain"), "");

    world.write({ "value.txt": "one\n", "tests/run.sh": "true\n" });
    git(world.project, "commit", "-qam", "Bend");
    const bent = await verify("--json");
    assertEquals([bent.code, bent.json.outcome, kindsOf(bent.json)], [0, "qualified", ["tests-changed"]]);

    const summary = join(world.folder, "summary.md");
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: summary };
    const inActions = await world.belay(["verify", "--base", "main", "--strict"], { env });
    assertEquals(inActions.code, 1);
    assert(/^::stop-commands::(\S+)\n[^]*\n::\1::\n::error file=tests\/run.sh,/.test(inActions.stdout), inActions.text);
    assertStringIncludes(Deno.readTextFileSync(summary), "| `tests-changed` | tests/run.sh |");

    assertEquals((await world.belay(["verify"])).code, 2);
    assertEquals((await verify("--kind", "chore")).code, 2);
  }));

Deno.test("a shallow clone and an unknown ref are errors that name the remedy", () =>
  inProject(FILES, async (project) => {
    await assertRejects(() => project.verify("fix", "mian"), Error, 'no commit "mian"');
    git(project.root, "checkout", "-qb", "change");
    git(project.root, "commit", "-qm", "Change", "--allow-empty");
    git(project.folder, "clone", "-q", "--depth=1", "--no-single-branch", `file://${project.root}`, "shallow");
    project.root = join(project.folder, "shallow");
    await assertRejects(() => project.verify("fix", "origin/main"), Error, "git fetch --unshallow");
  }));

Deno.test("a change cannot swap the base's checks or roles, or bring its own receipts", () =>
  inProject(FILES, async (project) => {
    project.edit({ "belay.toml": '[checks]\ntest = "true"\n' });
    assertEquals(kindsOf(await project.verify()), ["tests-changed", "failing"]);

    project.edit({ "belay.toml": `${FILES["belay.toml"]}[files]\nsource = ["tests/"]\n`, "tests/run.sh": "true\n" });
    assertEquals(kindsOf(await project.verify()), ["tests-changed", "suppressed"]);

    git(project.root, "add", "-f", ".belay/receipts");
    await assertRejects(() => project.verify(), Error, "Git tracks files in .belay/");
  }));

Deno.test("a check that the change adds is run, and not held against the old configuration", () =>
  inProject(FILES, async (project) => {
    const settings = `${FILES["belay.toml"]}lint = "sh lint.sh"\n`;
    project.edit({ "value.txt": "two\n", "belay.toml": settings, "lint.sh": "true\n" });
    assertEquals((await project.verify()).outcome, "verified");
    project.edit({ "lint.sh": "false\n" });
    assertEquals((await project.verify()).newFailures, ["lint"]);
  }));

Deno.test("a check whose program is missing fails, though it does on the base too", () =>
  inProject({ ...FILES, "tests/run.sh": "no-such-program\n" }, async (project) => {
    project.edit({ "README.md": "Prose\n" });
    assertEquals((await project.verify()).outcome, "failed");
  }));

Deno.test("failures and then a pass on the same source are flaky, unless a program was missing", async () => {
  for (const [failure, expected] of [["exit 1", ["flaky"]], ["no-such-program", []]]) {
    await inProject({ ...FILES, "value.txt": "two\n" }, async (project) => {
      const marker = join(project.folder, "ready");
      project.edit({ "tests/run.sh": `test -e ${marker} || ${failure}\n` });
      git(project.root, "commit", "-qam", "Depend on the surroundings");
      project.edit({ "README.md": "Prose\n" });
      await project.verify();
      Deno.writeTextFileSync(marker, "");
      assertEquals(kindsOf(await project.verify()), expected);
    });
  }
});

Deno.test("a test that was seen to fail first needs no run on the old source", () =>
  inProject(FILES, async (project) => {
    await project.verify();
    project.edit({ "value.txt": "two\n", "CHANGELOG.md": "Two\n" });
    assertEquals((await project.verify()).outcome, "verified");
    assertEquals(project.runs, 2);
  }));

Deno.test("names in a summary and in annotations stay text", () => {
  const findings = [{ kind: "fitted", path: "a,b:\n::c|.js", message: "<img src=x> [a](b) | 5%\n::error::x @all" }];
  const verification = { outcome: "qualified", kind: "fix", base: "*main*", findings, newFailures: [], notes: [] };
  assertStringIncludes(
    asMarkdown(verification),
    String.raw`| a,b: ::c\|.js | \<img src=x\> \[a\](b) \| 5% ::error::x \@all |`,
  );
  assertEquals(asAnnotations(verification, false), [
    "::warning file=a%2Cb%3A%0A%3A%3Ac|.js,title=Belay%3A fitted::<img src=x> [a](b) | 5%25%0A::error::x @all",
  ]);
  const withTag = { ...verification, findings: [], newFailures: ["keeps <b>"] };
  assertEquals(asAnnotations(withTag, false), ['::error title=Belay::New failure: "keeps <b>"']);
});
