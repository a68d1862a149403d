/** Git commands whose meaning hangs on the repository's configuration. They are only text: none is ever run. */
import { assert } from "@std/assert";
import { effectsOf } from "../../../lib/shell/call.ts";
import { shellCall } from "../../../lib/features/guards/actions.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { assertJudges, each, inPlayground } from "./support.ts";
import { newGit } from "../../support/new_git.ts";

Deno.test("an alias is judged as what it stands for", () =>
  inPlayground(async (playground) => {
    const { home, project, env } = playground;
    writeFiles(home, {
      ".gitconfig": "[alias]\nco = checkout\nst = status\n[include]\npath = more",
      more: "[alias]\npf = push -f",
    });
    writeFiles(project, { "src/a.ts": "" });
    const aliases = {
      undo: "reset --hard",
      again: "undo",
      nuke: "!git reset --hard && git clean -fd",
      back: '!f() { git checkout -- "$1"; }; f',
      wipe: "!rm -rf",
      status: "reset --hard",
    };
    for (const [name, value] of Object.entries(aliases)) git(project, "config", `alias.${name}`, value);

    await assertJudges(playground, "git-discard", {
      flagged: each`
        git undo
        git UNDO
        git again
        git co -- notes.md
        git nuke
        git back notes.md
        cd / && git -C ~/project undo
        git -c alias.x='reset --hard' x
        git -c alias.st='!git clean -fd' st
        git config alias.x 'reset --hard' && git x
        xcrun git undo
        script -q /dev/null git undo`,
      clean: each`
        git st
        git status
        git co -b feature
        git back .gitignore
        git lfs pull
        git stash -u && git undo
        git -c alias.undo=status undo`,
    });
    await assertJudges(playground, "default-branch", { flagged: ["git pf origin main"], clean: ["git pf origin a"] });
    await assertJudges(playground, "vital-delete", { flagged: ["cd src && git wipe .git"] });
    assert((await effectsOf(shellCall("git undo", project), env)).mayDestroy);
  }));

Deno.test(
  { name: "the current branch is known in a reftable repository", ignore: !newGit },
  () =>
    inPlayground(async (playground) => {
      const cwd = `${playground.home}/tables`;
      const env = new Map([["HOME", playground.home], ["PATH", newGit]]);
      const run = (...args) => {
        const options = { args, cwd: playground.home, clearEnv: true, env: Object.fromEntries(env) };
        assert(new Deno.Command(`${newGit}/git`, options).outputSync().success);
      };
      run("init", "--ref-format=reftable", "--initial-branch=main", cwd);
      run("-C", cwd, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "Start");
      const pushes = ["git push -f origin $(git branch --show-current)", "git push -f origin HEAD"];
      await assertJudges(playground, "default-branch", { flagged: pushes }, { cwd, env });
      await assertJudges(playground, "vital-delete", { flagged: ["rm -rf .git/reftable"] }, { cwd, env });
      run("-C", cwd, "switch", "-c", "feature");
      await assertJudges(playground, "default-branch", { clean: pushes }, { cwd, env });
    }),
);
