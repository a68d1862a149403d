import { assertEquals } from "@std/assert";
import { shellCall } from "../../../lib/features/guards/actions.ts";
import { examine } from "../../../lib/features/guards/commands.ts";
import { git, makeRepository, writeFiles } from "../../support/scratch.ts";
import { assertJudges, each, inPlayground, objecting } from "./support.ts";

Deno.test("a command that discards work is held, however it is spelt", () =>
  inPlayground(async (playground) => {
    makeRepository(`${playground.home}/tidy`, { "a.txt": "a" });
    writeFiles(playground.project, { "docs/a.md": "a" });
    git(playground.project, "add", "docs");
    git(playground.project, "commit", "-qm", "Docs");
    await assertJudges(playground, "git-discard", {
      flagged: each`
        git reset --har HEAD~1
        git reset -q "$REF" --hard
        git checkout -f
        git checkout --force main
        git checkout .
        git checkout notes.md
        git checkout HEAD -- .
        git checkout HEAD notes.md
        git checkout -- '*.md'
        git switch --discard-changes main
        git switch -f main
        git restore -SW notes.md
        git restore --source HEAD~1 notes.md
        git -C docs restore :/
        git -C docs reset --hard
        cd ~/tidy && git -C ../project clean --force
        cd ~/tidy && git --git-dir=../project/.git --work-tree ../project reset --hard
        git -c clean.requireForce=false clean
        git clean -fd -e '*.log'
        git rm -f notes.md
        git stash && git clean -fd
        git stash && git stash pop && git reset --hard
        git stash push docs && git reset --hard
        git stash list; git reset --hard
        /usr/bin/git read-tree --reset -u HEAD`,
      clean: each`
        git reset
        git reset --keep HEAD
        git reset --hard --help
        git checkout main
        git checkout -b topic
        git checkout -p notes.md
        git checkout -- docs
        git checkout HEAD~1 -- docs/a.md
        git restore --staged notes.md
        git restore docs/a.md
        git restore --source notes.md docs
        cd docs && git restore . && git clean -fd
        git clean
        git clean -fdn
        git clean --force --dry
        git clean -fd docs
        git clean -fd "$DIR"
        git clean -fd -e untracked.md
        git clean -fX
        git rm --cached -f notes.md
        git -C ~/tidy reset --hard
        git -C "$OTHER" reset --hard
        git clone . copy && cd copy && git reset --hard
        git stash && git reset --hard
        git stash push -u -m wip && git clean -fd
        git commit -am wip && git reset --hard HEAD~1
        git add -A && git commit -m wip && git clean -fd
        git stash clear`,
    });
  }));

Deno.test("only the work that a command really reaches counts as lost", () =>
  inPlayground(async (playground) => {
    const { project } = playground;
    git(project, "add", "notes.md");
    await assertJudges(playground, "git-discard", {
      flagged: ["git checkout HEAD -- .", "git reset --hard"],
      clean: ["git restore .", "git checkout -- ."],
    });
    git(project, "stash", "-qu");
    Deno.removeSync(`${project}/notes.md`);
    writeFiles(project, { ".belay/.gitignore": "*", "node_modules/.gitignore": "*", "new/a.txt": "a" });
    await assertJudges(playground, "git-discard", {
      flagged: ["git clean -fd", "git add -A && git reset --hard"],
      clean: ["git reset --hard", "git restore notes.md", "git clean -f", "git clean -fdX"],
    });
    writeFiles(project, { "ignored/secrets.env": "a" });
    await assertJudges(playground, "git-discard", { flagged: ["git clean -fdX"] });
  }));

Deno.test("a discarding command is held when git cannot say what it would lose", () =>
  inPlayground(async (playground) => {
    git(playground.project, "stash", "-qu");
    const env = new Map([["HOME", playground.home]]);
    assertEquals(await objecting("git reset --hard", playground), []);
    await assertJudges(playground, "git-discard", { flagged: ["git reset --hard"], clean: ["git checkout main"] }, {
      env,
    });
    const cwd = playground.project;
    const expected = {
      "git push -f": "default-branch",
      "git checkout -B topic main": "unjudged",
      "git prune": "unjudged",
    };
    for (const [command, rule] of Object.entries(expected)) {
      const { findings } = await examine(shellCall(command, cwd), { cwd, env });
      assertEquals(findings[0]?.rule, rule);
    }
  }));

Deno.test("a forced push to the default branch, or its deletion, is held", () =>
  inPlayground((playground) =>
    assertJudges(playground, "default-branch", {
      flagged: each`
        git push -f
        git push -uf origin
        gh api -X DELETE repos/{owner}/{repo}/git/refs/heads/main
        gh api --method PATCH repos/{owner}/{repo}/git/refs/heads/main -f sha=abc -F force=true
        git push origin main --force
        git push origin +main
        git push origin +topic:refs/heads/main
        git push origin :main
        git push origin --delete main
        git push -d origin master
        git push --mirror
        git push --all -f
        git push origin '+refs/heads/*:refs/heads/*'
        git push --force-with-lease origin HEAD
        git push --force-with-lease=main:abc123 origin main
        git push --force-w origin main
        git push -f "$REMOTE" main
        git branch -D main`,
      clean: each`
        git push
        git push --all
        git push -f origin topic
        git push -f origin main:topic
        git push -f origin HEAD:maintenance
        git push origin main +topic
        git push origin --delete topic
        git push -fn origin main
        git push --force --no-force origin main
        git push --force-if-includes origin main
        git push -f --tags
        git push -o force origin main
        git push -f main topic
        git checkout -b topic && git push -fu origin HEAD
        git branch -D topic`,
    })
  ));

Deno.test("the default branch is the one that the remote names", () =>
  inPlayground(async (playground) => {
    const { project } = playground;
    git(project, "switch", "-qc", "topic");
    await assertJudges(playground, "default-branch", {
      flagged: ["git switch main && git push -f"],
      clean: [
        "git push -f",
        "gh api -X DELETE repos/{owner}/{repo}/git/refs/heads/topic",
        "gh api repos/{owner}/{repo}/git/refs/heads/main",
      ],
    });
    git(project, "update-ref", "refs/remotes/origin/release/next", "HEAD");
    git(project, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/next");
    await assertJudges(playground, "default-branch", {
      flagged: ["git push -f origin release/next"],
      clean: ["git push -f origin main"],
    });
  }));

Deno.test("gh is held when it changes a repository that is none of the remotes", () =>
  inPlayground(async (playground) => {
    git(playground.project, "remote", "add", "upstream", "git@github.com:Upstream/Project.git");
    makeRepository(`${playground.home}/other`);
    git(`${playground.home}/other`, "remote", "add", "origin", "https://github.com/other/library");
    await assertJudges(playground, "foreign-repository", {
      flagged: each`
        gh pr merge 3 -R other/library
        gh -R other/library issue close 3
        gh issue edit 3 --repo=github.com/other/library
        GH_REPO=other/library gh release create v1
        gh pr merge --squash https://github.com/other/library/pull/3
        gh issue transfer 3 other/library
        gh repo delete other/library --yes
        gh api repos/other/library/issues -f title=Bug
        gh api --method=PATCH /repos/other/library
        cd ~/other && gh pr create --fill`,
      clean: each`
        gh pr create --fill
        gh pr view 3 -R other/library
        gh repo clone other/library
        gh repo edit --description other/library
        gh repo deploy-key list -R other/library
        gh pr create -R upstream/project
        gh issue close https://github.com/example/project/issues/3
        gh issue comment 3 --body https://github.com/other/library/pull/3
        gh api repos/other/library/issues
        gh api -X GET repos/other/library/issues -f state=open
        gh api 'repos/{owner}/{repo}/issues' -f title=Bug`,
    });
  }));
