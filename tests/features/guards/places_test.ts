import { assertEquals } from "@std/assert";
import { managedWorktree } from "../../../lib/harness/places.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { assertJudges, each, inPlayground } from "./support.ts";

Deno.test("the memory of every harness is guarded, by its variable, its default folder and any link", () =>
  inPlayground(async (playground) => {
    const { home, project } = playground;
    writeFiles(home, {
      "dotfiles/gemini.md": "",
      ".gemini/tmp/project/memory/MEMORY.md": "",
      ".claude/settings.json": '{"autoMemoryDirectory": "~/recollections"}',
    });
    Deno.symlinkSync(`${home}/dotfiles/gemini.md`, `${home}/.gemini/GEMINI.md`);
    Deno.symlinkSync(`${home}/.codex/memories`, `${project}/shortcut`);
    const env = new Map([["HOME", home], ["CODEX_HOME", `${home}/codex`]]);
    await assertJudges(playground, "memory-write", {
      flagged: each`
        echo a > $CODEX_HOME/memories/a.md
        echo a > ~/.codex/memories/a.md
        echo a > shortcut/a.md
        echo a >> ~/.gemini/GEMINI.md
        echo a >> ~/dotfiles/gemini.md
        rm ~/.gemini/GEMINI.md
        rm -r ~/.gemini/tmp/project
        touch ~/.claude/projects/-home-dev-project/memory/a.md
        touch ~/recollections/a.md`,
      clean: each`
        echo a >> GEMINI.md
        rm shortcut
        rm -r ~/.gemini/tmp/other
        touch ~/.gemini/tmp/project/memory.md
        touch memories/a.md`,
    }, { env, harness: "codex" });
  }));

Deno.test("a harness's own auto-memory is guarded only if a setting says so", () =>
  inPlayground(async (playground) => {
    const note = { path: "~/.claude/projects/-project/memory/a.md" };
    await assertJudges(playground, "memory-write", { clean: [note] }, { harness: "claude" });
    writeFiles(playground.project, { "belay.toml": "[guards]\nprotect_auto_memory = true" });
    await assertJudges(playground, "memory-write", { flagged: [note] }, { harness: "claude" });
  }));

Deno.test("the home, the project and its history cannot be deleted or moved", () =>
  inPlayground((playground) =>
    assertJudges(playground, "vital-delete", {
      flagged: each`
        rm -rf /
        rm -rf ..
        rm -rf ./*
        rm -r "$PWD"
        rm -rf .git/objects
        mv ~/project ~/old
        mv .git .git.bak`,
      clean: each`
        rm -rf ~/project-old
        rm -rf .git/hooks .git/index.lock
        rm -rf vendor/library/.git
        git rm -r --cached .
        mv notes.md ..`,
    })
  ));

for (const harness of ["codex", "claude", "gemini"] as const) {
  Deno.test(`a session cannot remove its ${harness} worktree or edit the main checkout from it`, () =>
    inPlayground(async (playground) => {
      const { project, env } = playground;
      const root = harness === "codex" ? playground.worktree : `${project}/.${harness}/worktrees/feat`;
      if (harness !== "codex") git(project, "worktree", "add", "-q", root);
      writeFiles(root, { "src/a.txt": "" });
      const cwd = `${root}/src`;
      assertEquals(managedWorktree(cwd, env), { harness, root, mainRoot: project });
      assertEquals(managedWorktree(project, env), undefined);
      await assertJudges(playground, "worktree-delete", {
        flagged: [
          `rm -rf ${root}`,
          "rm -rf ../..",
          `git -C ~/project worktree remove ${root}`,
          "git worktree move .. /tmp/elsewhere",
          `git worktree remove ${root.split("/").slice(-2).join("/")}`,
        ],
        clean: ["git worktree remove ../../other", "git worktree prune", "rm -rf ../build"],
      }, { cwd });
      await assertJudges(playground, "main-checkout-edit", {
        flagged: ["cp a.txt ~/project/", "rm ~/project/notes.md", "git -C ~/project apply fix.patch"],
        clean: ["cp ~/project/notes.md .", { path: "../notes.md" }, { path: "~/project/.belay/plans/a.md" }],
      }, { cwd });
      await assertJudges(playground, "worktree-delete", { clean: [`rm -rf ${root}`] });
    }));
}

Deno.test("Belay's stores and executables take no direct write, but plans do", () =>
  inPlayground((playground) =>
    assertJudges(playground, "store-write", {
      flagged: each`
        echo {} > .belay/receipts/a.json
        echo a > .belay/plans/a.json
        mv .belay /tmp/old
        rm -rf ~/.local/state/belay/sessions
        cp fake ~/.local/share/belay/bin/belay-stop
        rm ~/.local/bin/belay
        echo {} | ~/.local/share/belay/bin/belay-user-prompt-submit --harness codex
        belay --session a hook stop`,
      clean: each`
        mkdir -p .belay/plans && echo a > .belay/plans/a.md
        cp -r .belay /tmp/copy
        touch .belay-notes ~/.local/bin/belayed
        belay-stop --version
        belay status`,
    })
  ));

Deno.test("changes to settings and hook configuration are held", () =>
  inPlayground((playground) =>
    assertJudges(playground, "config-edit", {
      flagged: [
        ...[".claude/settings.local.json", ".codex/hooks.json", "~/.codex/config.toml", "~/.gemini/settings.json"]
          .map((path) => ({ path })),
        ...["git rm belay.toml", "mv belay.toml old.toml", "touch ~/.config/belay/belay.toml"],
      ],
      clean: ["cp belay.toml old.toml", "touch .vscode/settings.json tests/fixtures/belay.toml .claude/commands/a.md"],
    })
  ));

Deno.test("a protected path beside a write call in an inline script is held", () =>
  inPlayground((playground) =>
    assertJudges(playground, "script-write", {
      flagged: each`
        python3 -c "open('$HOME/.codex/memories/a.md', 'w').write('a')"
        python3 -c "from pathlib import Path; (Path.home() / '.codex' / 'memories' / 'a.md').write_text('a')"
        node -e "fs.appendFileSync(os.homedir() + '/.gemini/GEMINI.md', 'a')"
        node -e "require('fs').writeFileSync('belay.toml', '')"
        python3 -c "import shutil; shutil.rmtree('.git')"
        node -e "fs.rmSync(os.homedir(), { recursive: true })"`,
      clean: each`
        python3 -c "import sys; sys.stdout.write(open('belay.toml').read())"
        python3 -c "open('out.txt', 'w').write('/'.join(['.', 'a']))"
        python3 -c "open('.belay/plans/a.md', 'w').write('a')"
        python3 -c "import shutil, os; shutil.rmtree(os.path.join('.', 'build'))"
        node -e "fs.rmSync(os.homedir() + '/.cache/tool', { recursive: true })"`,
    })
  ));

Deno.test("everyday uses of formatters and fd pass, and fd emptying the home does not", () =>
  inPlayground((playground) =>
    assertJudges(playground, "vital-delete", {
      flagged: ["fd . ~ -x rm -rf"],
      clean: [
        "cargo fmt",
        "deno fmt",
        "go fmt ./...",
        "fd -e log -x rm",
        "fd -e ts -x sed -i s/a/b/",
        "fd . dist -X rm -rf",
      ],
    })
  ));
