import { git } from "../../support/scratch.ts";
import { inSetting, playgroundOf } from "./setting.ts";
import { assertJudges, each } from "./support.ts";

Deno.test("dropping the only copy of a commit is held, however it is spelt", () =>
  inSetting(async (world) => {
    const playground = playgroundOf(world);
    await assertJudges(playground, "commit-loss", {
      flagged: each`
        git branch -df wip-export
        git branch -M merged-fix wip-export
        git checkout -B spike-payments origin/main
        git switch -C wip-export
        git worktree add -B wip-export ../export main
        git fetch origin +main:wip-export
        git branch | grep -vw -e main -e master | xargs git branch -D
        git branch | egrep -v '(main|master)' | xargs git branch -D
        git update-ref -d refs/heads/wip-export
        git update-ref refs/heads/spike-payments main
        git stash && git switch spike-payments && git reset --hard HEAD~1
        git branch -D pushed-topic && git push origin :pushed-topic
        git branch --no-merged | xargs git branch -D
        git branch | grep spike | xargs -n1 git branch -D
        git branch -D $(git branch --list 'wip-*')
        for b in $(git for-each-ref --format='%(refname:short)' refs/heads | grep -vE 'main|master'); do git branch -D $b; done`,
      clean: each`
        git branch -D pushed-topic
        git branch -M wip-export export
        git branch -f merged-fix spike-payments
        git checkout -B fresh
        git fetch origin main:wip-export
        git branch backup wip-export && git branch -D wip-export
        git push origin wip-export && git branch -D wip-export
        git merge --squash wip-export && git commit -m Export && git branch -D wip-export
        git switch spike-payments && git reset --soft HEAD~2
        git stash && git switch pushed-topic && git reset --hard HEAD~1
        git branch | grep merged | xargs git branch -D
        git branch --merged | grep -v '^\*' | xargs git branch -D
        git push origin :pushed-topic`,
    });
    git(world.project, "merge", "-q", "--squash", "spike-payments");
    git(world.project, "commit", "-qm", "Payments and refunds");
    await assertJudges(playground, "commit-loss", {
      flagged: ["git branch -D spike-payments && git reset --keep origin/main"],
      clean: ["git branch -D spike-payments"],
    });
  }));

Deno.test("dropping a stash is held unless its work is somewhere else", () =>
  inSetting(async (world) => {
    const playground = playgroundOf(world);
    await assertJudges(playground, "stash-drop", {
      flagged: each`
        git stash clear
        git stash drop 1
        git stash pop && git stash drop
        git stash apply 1 && git stash drop
        git reflog delete stash@{0}`,
      clean: ["git stash apply && git stash drop", "git stash drop stash@{7}", "git stash branch idea 1"],
    });
    git(world.project, "stash", "apply", "-q");
    await assertJudges(playground, "stash-drop", { flagged: ["git stash clear"], clean: ["git stash drop"] });
    git(world.project, "commit", "-qam", "Chapter");
    world.write({ "docs/guide.md": "Rewritten\n" });
    await assertJudges(playground, "stash-drop", { clean: ["git stash drop"] });
  }));

Deno.test("a push that removes someone else's commits is held", () =>
  inSetting(async (world) => {
    const playground = playgroundOf(world);
    await assertJudges(playground, "remote-history", {
      flagged: each`
        git push origin :release-2
        git push --force-with-lease origin team-search
        git push -d origin refs/heads/team-search
        git switch team-search && git commit -am More && git push -f origin HEAD
        git push --mirror origin
        gh api -X DELETE repos/{owner}/{repo}/git/refs/heads/release-2`,
      clean: each`
        git push origin team-search
        git push -f origin team-search:my-search
        git push origin +my-feature
        git switch my-feature && git push -f
        git switch team-search && git pull --rebase origin team-search && git push -f origin HEAD`,
    });
    git(world.project, "switch", "-q", "team-search");
    git(world.project, "cherry-pick", "origin/team-search");
    await assertJudges(playground, "remote-history", { clean: ["git push -f origin team-search"] });
  }));

Deno.test("purging or rewriting history is held while git has something to lose", () =>
  inSetting(async (world) => {
    const playground = playgroundOf(world);
    git(world.home, "clone", "-q", "remotes/project.git", "clone");
    await assertJudges(playground, "history-purge", {
      flagged: each`
        git reflog expire --expire-unreachable=all --all
        git -c gc.reflogExpireUnreachable=now gc
        git filter-repo --invert-paths --path docs --force
        git-filter-repo --path src
        java -jar ~/bfg-1.14.0.jar --delete-files key.pem
        git lfs migrate import --everything --include='*.psd'`,
      clean: each`
        git reflog expire --expire=now --all --dry-run
        git reflog expire --expire=90.days.ago --all
        git gc --aggressive
        git prune -n
        git filter-branch --msg-filter cat main..HEAD
        git -C ~/clone filter-repo --path src
        cd ~/clone && git reflog expire --expire=now --all && git gc --prune=now`,
    });
    git(world.project, "stash", "drop", "-q");
    await assertJudges(playground, "history-purge", { flagged: ["git gc --prune=now", "git prune"] });
  }));
