import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { newGit } from "../support/new_git.ts";
import { git, inScratch, writeFiles } from "../support/scratch.ts";
import { inProject, treeAt } from "../support/trees.ts";
import { fixed } from "./mixture_support.ts";

const runInCopy = async (tree, command) => (await fixed(tree))(command);

function shell(cwd, command) {
  const options = { args: ["-ec", command], cwd, clearEnv: true, env: { HOME: cwd, PATH: Deno.env.get("PATH") } };
  const { success, stdout, stderr } = new Deno.Command("sh", options).outputSync();
  assert(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout).trim();
}

async function assertAnswersAlike(tree, questions) {
  const command = questions.join(" && ");
  const run = await runInCopy(tree, command);
  assert(run.trusted, run.why);
  assertEquals(run.results[0].tail.trim(), shell(tree.root, command));
}

function cloneOf(root) {
  git(root, "clone", "-q", "--bare", ".", `${root}-remote`);
  git(root, "clone", "-q", `${root}-remote`, `${root}-clone`);
  return `${root}-clone`;
}

Deno.test("a copy knows the remotes, the upstream branch and the author, also from a worktree", () =>
  inProject({ value: "old" }, async ({ root }) => {
    const clone = cloneOf(root);
    git(clone, "remote", "add", "my.fork", '/a "b" #c;\\d');
    git(clone, "config", "user.name", ' Zoë "Z"\nB ');
    writeFiles(clone, { ".git/more": "[core]\nautocrlf\n" });
    git(clone, "config", "include.path", "more");
    git(clone, "worktree", "add", "-q", "--track", "-b", 'fix/"it"', `${root}-linked`, "origin/HEAD");
    for (const folder of [clone, `${root}-linked`]) {
      await assertAnswersAlike(treeAt(folder), [
        "git remote -v | grep fetch | cut -f2 | sed 's,.*/,,'",
        "git rev-parse --abbrev-ref HEAD @{upstream}",
        "git symbolic-ref refs/remotes/origin/HEAD",
        "git config user.name",
        "git config --bool core.autocrlf",
      ]);
    }
  }));

Deno.test("a copy cannot push to the project's remotes, and runs none of its hooks", () =>
  inProject({ value: "old" }, async ({ root }) => {
    const clone = cloneOf(root);
    git(clone, "remote", "add", "other", `${root}-remote`);
    git(clone, "config", "remote.other.pushurl", `${root}-remote`);
    writeFiles(root, { "hooks/pre-commit": "#!/bin/sh\nexit 1\n" });
    git(clone, "config", "core.hooksPath", `${root}/hooks`);
    const before = git(`${root}-remote`, "for-each-ref");
    const commit = "git -c user.name=A -c user.email=a@example.com commit -q --no-gpg-sign -am x";
    const pushes = "! git push origin HEAD:refs/heads/a 2>&- && ! git push other HEAD:refs/heads/b 2>&-";
    const run = await runInCopy(treeAt(clone), `${commit} --allow-empty && git fetch -q origin && ${pushes}`);
    assertEquals(run.results?.[0].exitCode, 0, run.why);
    assertEquals(git(`${root}-remote`, "for-each-ref"), before);
  }));

Deno.test("a copy knows a detached HEAD, and the files of a split index", () =>
  inProject({ value: "old", other: "" }, async (tree) => {
    git(tree.root, "checkout", "-q", "--detach");
    git(tree.root, "update-index", "--split-index");
    await assertAnswersAlike(tree, ["git rev-parse HEAD --abbrev-ref HEAD", "git ls-files"]);
  }));

Deno.test(
  { name: "a copy of a reftable repository knows its branch", ignore: !newGit },
  () =>
    inScratch(async (folder) => {
      const root = `${folder}/project`;
      writeFiles(root, { value: "old" });
      const program = `${newGit}/git -c user.name=A -c user.email=a@example.com`;
      shell(root, `${program} init -q --ref-format=reftable -b main; ${program} add .; ${program} commit -qm Start`);
      const tree = treeAt(root);
      const env = { get: (name) => name === "PATH" ? `${newGit}:${Deno.env.get("PATH")}` : tree.env.get(name) };
      await assertAnswersAlike({ ...tree, env }, [`${program} rev-parse HEAD --abbrev-ref HEAD`]);
    }),
);

Deno.test("a check that fails in any copy is quoted by its error, and not by its count of errors", () =>
  inProject({ value: "old" }, async (tree) => {
    const { why } = await runInCopy(
      tree,
      "printf 'a.md\\n  Error: no licence server\\n    at x\\n9 errors\\n'; exit 1",
    );
    assertStringIncludes(why, 'It says "Error: no licence server".');
  }));
