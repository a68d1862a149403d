import { assertEquals, assertStringIncludes } from "@std/assert";
import { changesSince } from "../../../lib/evidence/baseline/changes.ts";
import { takeBaseline } from "../../../lib/evidence/baseline/take.ts";
import { unshippedFindings } from "../../../lib/evidence/findings/unshipped.ts";
import { runCheck } from "../../../lib/evidence/run_command.ts";
import { projectStore } from "../../../lib/state/store.ts";
import { git, inScratch, makeRepository, writeFiles } from "../../support/scratch.ts";
import { SETTINGS } from "./changes.ts";

const FILES = {
  ".gitignore": "local/\n*.log\ndist/\n",
  "src/app.sh": "echo broken\n",
  "README.md": "An app.\n",
};
const CHECK = { name: "test", command: "sh src/app.sh | grep -q fixed" };

/** Does some work in a new repository, and hands its findings to `expect`. */
function afterWork(work, expect, { isTimed = true } = {}) {
  return inScratch(async (folder) => {
    const root = `${folder}/project`;
    makeRepository(root, FILES);
    const env = new Map([["PATH", Deno.env.get("PATH")], ["HOME", `${folder}/home`]]);
    const store = projectStore(root);
    const tree = { root, store, cache: store, env };
    const baseline = { ...await takeBaseline(tree), ...!isTimed && { takenAt: undefined } };
    work((files) => writeFiles(root, files), (...args) => git(root, ...args));
    const present = [await runCheck(CHECK, { root, env, timeoutMs: 60_000 })];
    assertEquals(present[0].exitCode, 0);
    const trial = { tree, baseline, checks: [CHECK], present, deadline: Date.now() + 120_000 };
    expect(await unshippedFindings(await changesSince(tree, baseline), SETTINGS, trial));
  });
}

const isNone = (findings) => assertEquals(findings, []);
const isAbout = (path) => (findings) => {
  assertEquals(findings.map((finding) => [finding.kind, finding.path]), [["unshipped", path]]);
  assertStringIncludes(findings[0].message, path);
};

Deno.test("a new file that the checks need and git ignores is unshipped", async () => {
  const work = (write) => write({ "src/app.sh": "cat local/words.txt\n", "local/words.txt": "fixed\n" });
  await afterWork(work, isAbout("local/words.txt"));
  await afterWork(work, isAbout("local/words.txt"), { isTimed: false });
});

Deno.test("ignored files that the checks do without are no finding", () =>
  afterWork(
    (write) =>
      write({ "src/app.sh": "echo fixed\n", "local/notes.txt": "a\n", "run.log": "a\n", "dist/app.js": "a\n" }),
    isNone,
  ));

Deno.test("a commit that lacks a part of the work is unshipped", () =>
  afterWork((write, git) => {
    write({ "src/app.sh": "sh src/new/word.sh\n", "src/new/word.sh": "echo fixed\n" });
    git("commit", "-am", "Fix");
  }, isAbout("src/new/word.sh")));

Deno.test("a file that changed again after its commit is unshipped", () =>
  afterWork((write, git) => {
    write({ "src/app.sh": "echo nearly\n" });
    git("commit", "-am", "Fix");
    write({ "src/app.sh": "echo fixed\n" });
  }, isAbout("src/app.sh")));

Deno.test("work that is committed whole, prose aside, is no finding", () =>
  afterWork((write, git) => {
    write({ "src/app.sh": "echo fixed\n" });
    git("commit", "-am", "Fix");
    write({ "README.md": "A fixed app.\n" });
  }, isNone));
