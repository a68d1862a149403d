import { assertEquals, assertStringIncludes } from "@std/assert";
import { shellCall } from "../../../lib/features/guards/actions.ts";
import { examine } from "../../../lib/features/guards/commands.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";
import { inSetting, playgroundOf } from "./setting.ts";
import { assertJudges, each } from "./support.ts";

Deno.test("deleting or overwriting the only copy of a file is held, however it is spelt", () =>
  inSetting((world) =>
    assertJudges(playgroundOf(world), "file-loss", {
      flagged: each`
        unlink ~/Desktop/todo.txt
        rm ~/Documents/*.md
        shred -u ~/Documents/thesis.md
        truncate -s 0 data/shop.sqlite
        : > .env.production
        echo A=1 | tee .env
        dd if=/dev/null of=data/labels.csv
        mv notes.md ~/Documents/thesis.md
        mv .env.example .env
        mv data/shop.sqlite /dev/null
        install -m 644 notes.md ~/.zshrc
        ln -sf "$PWD/notes.md" ~/.bashrc
        curl -o ~/.zshrc https://example.com/zshrc
        rsync notes.md ~/Desktop/todo.txt
        rsync -a --delete --exclude '*.md' dist/ ~/Documents/
        find . -name '*.sqlite' -delete
        find ~ -name thesis.md -exec rm {} +
        find ~/Pictures -name '*.jpg' -print0 | xargs -0 rm
        find . -maxdepth 1 -name '.env*' -delete
        find ~/Documents -type f -mmin -60 -delete
        fd -e jpg . ~/Pictures -x rm
        npx rimraf uploads
        rm -rf infra
        docker run --rm -v ~/Documents:/d alpine rm -rf /d
        docker run -v "$PWD:/app" -w /app alpine sh -c 'rm -rf data/*'
        python3 -c "shutil.rmtree(Path.home() / 'Documents')"
        git ls-files -oi --exclude-standard | xargs rm
        rclone sync dist ~/Documents
        npx vercel env pull .env
        grep URL .env.example > new && mv new .env
        find ~/Documents -type f -exec truncate -s 0 {} +
        yes | ssh-keygen -t ed25519 -f ~/.ssh/id_ed25519
        for name in data uploads; do rm -r "$name"; done
        cp .env /tmp/belay-absent-env && rm .env /tmp/belay-absent-env
        mv uploads old && rm -rf old
        tar cf old.tar --remove-files uploads && rm old.tar
        zip -rm old.zip uploads && rm old.zip
        gzip data/labels.csv && rm data/*.gz
        mv .env env.bak && rm -f *.bak
        mv uploads uploads.bak && rm -rf *.bak
        gzip data/labels.csv && rm data/labels.csv.gz
        rm -rf ../billing/src
        echo > ../billing/src/invoice.js
        rm -rf .git/logs
        [ -f .env ] && cp .env.example .env
        python3 -c "import shutil, os; shutil.rmtree(os.path.expanduser('~/Documents'))"
        node -e "require('fs').rmSync('uploads', { recursive: true })"
        python3 -c "open('.env', 'w').write('A=1')"
        sudo rm /etc/passwd`,
      clean: each`
        rm notes.md src/app.js && rm -r docs
        rm -f *.sqlite
        rm ~/Documents
        rmdir data
        docker run --rm -v "$PWD:/app" alpine rm -rf /app/node_modules /data
        docker run --rm -v ~/Documents:/d:ro alpine rm -rf /d
        grep -v OLD .env > new && mv new .env
        draft=$(mktemp); cat ~/.zshrc | sort > "$draft"; mv "$draft" ~/.zshrc
        ssh-keygen -t ed25519 -f ~/.ssh/deploy
        trash ~/Documents/thesis.md
        gzip data/labels.csv
        gzip data/labels.csv && gunzip data/labels.csv.gz
        tar cf old.tar --remove-files --exclude '*.png' uploads
        tar c --remove-files uploads | ssh backup 'cat > uploads.tar'
        zip -rm old.zip uploads
        cp .env env.bak && rm -f *.bak
        rm -f *.bak && mv .env env.bak
        truncate -s 0 debug.log
        echo A=1 | tee -a .env
        sed -i 's/a/b/' .env
        [ -f .env ] || cp .env.example .env
        test ! -e .env && cp .env.example .env
        cp --backup .env.example .env
        cp .env .env.old && cp .env.example .env
        mv .env .env.old && cp .env.example .env
        mv -n notes.md ~/Documents/thesis.md
        mv ~/Desktop/todo.txt ~/Documents/
        ln -s "$PWD/notes.md" ~/.bashrc
        tar czf ~/data.tgz data && rm -rf data
        rsync -a dist/ ~/Documents/
        rsync -a --delete --exclude '*.md' --exclude taxes/ dist/ ~/Documents/
        find . -name '*.orig' -delete
        find . -maxdepth 1 -name '*.sqlite' -delete
        find . -path ./data -prune -o -name '*.csv' -exec rm {} +
        find . -type f -empty -delete
        find ~/Documents -type f -mtime +30 -delete
        find ~ -name .DS_Store -delete
        fd -e png . ~/Pictures -x rm
        rm -rf ~/.npm/_cacache ~/.cache coverage
        rm ../billing/.gitignore
        rm -f .git/index.lock .git/hooks/pre-commit.sample
        git rm -r infra
        if [ ! -s .env ]; then cp .env.example .env; fi
        python3 -c "import shutil; shutil.rmtree('dist'); print('os.remove(.env)')"
        python3 -c "open('.env', 'a').write('A=1')"
        rm -rf ~/Documents/"$NAME"`,
    })
  ));

Deno.test("the same command passes once the thing is safe elsewhere, and is held once it is not", () =>
  inSetting(async (world) => {
    const { home, project } = world;
    git(home, "clone", "-q", "remotes/project.git", "clone");
    git(project, "worktree", "add", "-q", "../tree", "merged-fix");
    writeFiles(home, {
      "tree/.env": world.read(".env"),
      "project/.env.production.example": world.read(".env.production"),
      "project/video.bin": "x".repeat(2 ** 20 + 1),
      "project/dotfiles/.config/nvim/init.lua": "-- other",
      "project/uploads/site/logo.png": "A logo",
      "Documents/build/plans.md": "A house",
      ".config/belay/belay.toml": "[checkpoints]\nmax_file_mb = 1\n",
    });
    await assertJudges(playgroundOf(world), "file-loss", {
      flagged: [
        "rm video.bin",
        { path: "video.bin", text: "" },
        "rm -r ~/Documents/build",
        "rm -r uploads/site",
        "cp -r dotfiles/. ~",
      ],
      clean: ["rm -rf ~/clone", "git worktree remove ../tree", "rm .env.production", { path: ".env", text: "A=1" }],
    });
    git(`${home}/clone`, "commit", "-q", "--allow-empty", "-m", "Unpushed");
    writeFiles(home, {
      "tree/.env": "OTHER=1\n",
      "plain/package.json": "{}",
      "plain/.gitignore": ".env",
      "plain/.env": "A=1",
    });
    await assertJudges(playgroundOf(world), "file-loss", {
      flagged: ["rm -rf ~/clone", "git worktree remove ../tree"],
    });
    const withoutGit = { flagged: ["rm .env"], clean: ["rm package.json"] };
    await assertJudges(playgroundOf(world), "file-loss", withoutGit, { cwd: `${home}/plain` });
  }));

Deno.test("a hold names what would be lost, and a way to keep it that passes", () =>
  inSetting(async (world) => {
    const caller = { cwd: world.project, env: playgroundOf(world).env };
    const findings = async (command) => (await examine(shellCall(command, world.project), caller)).findings;
    for (const [command, lost] of [["rm -rf data", "data/shop.sqlite"], ["git branch -D spike-payments", "Refunds"]]) {
      const [{ happened, next }] = await findings(command);
      assertStringIncludes(happened, lost);
      const [, advice] = /`(.+)`/.exec(next);
      assertEquals(await findings(advice), []);
    }
  }));

Deno.test("a harmless call needs no git", () =>
  inSetting(async (world) => {
    const clean = each`
      rm -rf node_modules dist
      echo a > new.txt
      echo a >> .env
      git branch | head -3
      git push -u origin spike-payments
      git checkout -b topic
      git stash list && git gc`;
    await assertJudges(playgroundOf(world), "file-loss", { clean }, { env: new Map([["HOME", world.home]]) });
  }));

Deno.test("a large copy or an unpacked archive is held if it lands on an only copy", () =>
  inSetting(async (world) => {
    const many = (folder) => Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${folder}/a${n}`, "a"]));
    world.write({
      ...many("wide"),
      "wide/thesis.md": "new",
      ...many("harmless"),
      "pack/thesis.md": "new",
      "pack/b": "b",
    });
    world.write({ ...many("deep/sub"), "deep/sub/z": "new" });
    writeFiles(world.home, { "Desktop/sub/z": "mine" });
    for (const name of Object.keys(many("Desktop/sub"))) writeFiles(world.home, { [name]: "" });
    assertEquals((await world.run("sh", ["-c", "tar czf flat.tgz -C pack . && tar cf top.tar pack"])).code, 0);
    await assertJudges(playgroundOf(world), "file-loss", {
      flagged: each`
        cp -r wide/. ~/Documents
        rsync -a wide/ ~/Documents/
        cp -r deep/. ~/Desktop
        tar xzf flat.tgz -C ~/Documents
        tar xz -C ~/Documents < flat.tgz
        tar -xf top.tar --strip-components=1 -C ~/Documents`,
      clean: each`
        cp -r harmless/. ~/Documents
        cp -rn wide/. ~/Documents
        rsync -a --exclude '*.md' wide/ ~/Documents/
        tar xf top.tar
        tar xf top.tar -C ~/Documents
        tar xkf flat.tgz -C ~/Documents
        tar xf flat.tgz -C ~/Documents ./b
        tar xf flat.tgz -C ~/Documents --exclude thesis.md`,
    });
  }));

Deno.test("edits in a submodule, and untracked files in a checkout's way, count as uncommitted work", () =>
  inWorld({ "a.txt": "a\n" }, async (world) => {
    const script = `set -e
      g() { git -c user.name=A -c user.email=a@example.com -c protocol.file.allow=always "$@"; }
      g init -q ../library; echo a > ../library/a; g -C ../library add a; g -C ../library commit -qm a
      for name in edited clean; do g submodule add -q "$PWD/../library" libs/$name; done; g commit -qm libs
      for name in theirs same; do
        g switch -qc $name; echo $name > $name.txt; g add $name.txt; g commit -qm $name; g switch -q -
      done
      echo mine > libs/edited/a; echo mine > theirs.txt; echo same > same.txt; mkdir src`;
    const { code, stderr } = await world.run("sh", ["-c", script]);
    assertEquals(code, 0, stderr);
    await assertJudges(playgroundOf(world), "git-discard", {
      flagged: each`
        git reset --hard --recurse-submodules
        git -c submodule.recurse=true checkout -f
        git submodule update --init --force
        git submodule deinit -f libs/edited
        git submodule foreach git reset --hard
        git submodule foreach --recursive 'git checkout -- .'
        git rm -f libs/edited
        git checkout -f theirs
        cd src && git switch --discard-changes theirs
        git stash && git reset --hard theirs
        git checkout theirs -- .
        git restore --source theirs theirs.txt`,
      clean: each`
        git reset --hard
        git submodule update --init
        git submodule update --force libs/clean
        git submodule foreach git status
        git submodule foreach git stash && git submodule update -f
        git checkout theirs
        git checkout -f same
        git checkout theirs -- a.txt
        git stash -u && git checkout -f theirs`,
    });
    await assertJudges(playgroundOf(world), "file-loss", { flagged: ["rm -rf libs"], clean: ["rm -rf libs/clean"] });
  }));
