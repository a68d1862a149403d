import { assertEquals } from "@std/assert";
import { analyse, assertAllHave, assertChanges, assertNoneHas, HOME, PROJECT, withHome } from "./support.ts";

Deno.test("wrappers and shells are seen through", () => {
  assertAllHave("-r ./.git", [
    "sudo -u root -E -- rm -rf .git",
    "sudo A=1 nice -n5 ionice -c 3 nohup stdbuf -oL rm -rf .git",
    "timeout -k 5 --signal=KILL 10s rm -rf .git",
    "env -i -u A B=1 rm -rf .git",
    "cd /; env -C ~/project rm -rf .git",
    "env -S 'rm -rf' .git",
    "command -p rm -rf .git",
    "exec busybox rm -rf .git",
    "flock /tmp/lock -c 'rm -rf .git'",
    "watch -n 1 rm -rf .git",
    "su root -c 'rm -rf .git'",
    "npx -y rimraf@5 .git",
    "uv run --with x rm -rf .git",
    "bash -lc 'rm -rf .git'",
    "bash +x -euo pipefail -c 'rm -rf .git'",
    "sh -c 'rm -rf \"$1\"' _ .git",
    'sh -c "echo $UNSET; rm -rf .git"',
    "echo 'rm -rf .git' | sh",
    "printf 'cd .\\nrm -rf $1' | bash -s -- .git",
    "zsh <<< 'rm -rf .git'",
    "cat <<-EOF | sudo bash -\n\trm -rf .git\n\tEOF",
    "source <(echo rm -rf .git)",
    "echo 'rm -rf .git' > x.sh; chmod +x x.sh; ./x.sh",
    "echo dist .git | xargs -n1 rm -rf",
    "printf '%s\\0' .git | xargs -0 -r rm -rf --",
    "echo . | xargs -I{} rm -rf {}/.git",
    "echo .git | xargs -I % sh -c 'rm -rf %'",
    "xargs rm -rf <<< '\".git\"'",
    "list | xargs rm -rf .git",
    "parallel rm -rf ::: dist .git",
    "awk 'BEGIN { system(\"rm -rf .git\") }'",
    "rm .git -R",
    "$(which rm) -rf .git",
    '"$(command -v rm)" -rf .git',
    "$SHELL -c 'rm -rf .git'",
    "yarn rimraf .git",
    "rm --recur -- .git",
    "git -C src rm -r ../.git",
  ]);
  assertChanges([
    ["command -v rm -rf .git"],
    ["bash -n -c 'rm -rf .git'"],
    ["sh -c 'echo \"$1\"' _ 'rm -rf .git'"],
    ["ssh host rm -rf .git"],
    ["docker run image rm -rf /"],
    ["echo .git | xargs echo rm -rf"],
    ["echo .git | grep -v git | xargs rm -rf"],
    ["git rm -r --cached ."],
    ["rm -- -r .git", "- ./-r", "- ./.git"],
  ]);
});

Deno.test("a write is judged by its destination", () => {
  assertAllHave("> ~/notes/a.md", [
    "tee -a x ~/notes/a.md",
    "sed -Ei.bak -e s/a/b/ ~/notes/a.md",
    "sed -i '' s/a/b/ ~/notes/a.md",
    "gsed s/a/b/ ~/notes/a.md --in-place",
    `sed -n 's/a/b/w ${HOME}/notes/a.md' x`,
    "perl -0777 -pi -e s/a/b/ ~/notes/a.md",
    "ruby -i.bak -pe x ~/notes/a.md",
    "gawk -i inplace 1 ~/notes/a.md",
    `awk '{ print $1 >> "${HOME}/notes/a.md" }' x`,
    "cp x ~/notes/a.md",
    "cp -v docs/a.md ~/notes/",
    "cp a.md b.md ~/notes",
    "cp -at ~/notes a.md",
    "mv --target-directory ~/notes a.md",
    "install -Dm644 x ~/notes/a.md",
    "ln -sf $PWD/a.md ~/notes/",
    "cd ~/notes && ln -s ../a.md",
    "dd if=x of=~/notes/a.md",
    "rsync -av -e ssh a.md ~/notes/",
    "scp host:a.md ~/notes/",
    "touch -r x ~/notes/a.md",
    "truncate -s 0 ~/notes/a.md",
    "curl -fsSLo ~/notes/a.md https://example.com",
    "curl --output-dir ~/notes -O https://example.com/a.md?raw",
    "wget -qO ~/notes/a.md https://example.com",
    "wget -P ~/notes https://example.com/a.md",
    "sort -u -o ~/notes/a.md x",
    "uniq x ~/notes/a.md",
    "tar czf ~/notes/a.md .",
    "gunzip ~/notes/a.md.gz",
    "ed -s ~/notes/a.md",
    "patch ~/notes/a.md fix.diff",
    "git diff --output ~/notes/a.md",
    "git -C ~/notes apply <<EOF\n--- a/a.md\n+++ b/a.md\n@@ -1 +1 @@\n-a\n+b\nEOF",
    "find ~/notes -name a.md -exec sed -i s/a/b/ {} +",
  ]);
  assertChanges([
    ["cp ~/notes/a.md x", "> ./x"],
    ["cp -t dist ~/notes/a.md", "> ./dist/a.md"],
    ['cp "$FILE" ~/notes/', "> ~/notes/*"],
    ['echo x > ~/notes/"$(date +%F)".md', "> ~/notes/%F.md"],
    ["touch ~/notes/$$.md ~/notes/$((i + 1)).txt", "> ~/notes/N.md", "> ~/notes/N.txt"],
    ["grep -rl old src | xargs sed -i s/old/new/", "> ./src/?**"],
    ["ls ~/notes/*.md | xargs touch", "> ~/notes/*.md"],
    ["ln -s ~/notes/a.md", "> ./a.md"],
    ["touch -r ~/notes/a.md x", "> ./x"],
    ["dd if=~/notes/a.md of=/dev/null"],
    ["sed -n -e s/i/w/p ~/notes/a.md"],
    ["perl -Mstrict -Ilib -ne print ~/notes/a.md"],
    ['awk \'$1 > "5" { print ($2 > "3") }\' ~/notes/a.md'],
    ["curl -d @x -o - https://example.com"],
    ["tar -xzf x.tgz -C ~/notes", "> ~/notes"],
    ["unzip -o x.zip -d ~/notes", "> ~/notes"],
    ["tar tf x.tgz; unzip -l x.zip; gzip -c x"],
    ["rsync -an a ~/notes; rsync -a ~/notes host:b"],
    ["rsync -a --delete /belay-absent/empty/ ./", "> .", "-r ."],
    ["rsync -a --delete --exclude .git /belay-absent/site/ ./", "> .", "- ./?**"],
    ["mv ~/project /belay-absent/old", "> /belay-absent/old", "mv ."],
    ["git mv a b", "> ./b", "mv ./a"],
    ["mkdir out && cp a out", "> ./out/a"],
  ]);
});

Deno.test("a folder that is merged into another writes the names that it holds", () =>
  withHome((home) =>
    assertChanges([
      ["cp -r src/. ~/notes", "> ~/notes/a.ts"],
      ["rsync -a src/ ~/notes", "> ~/notes/a.ts"],
      ["rsync -a --delete src ~/notes", "> ~/notes/src", "-r ~/notes/src"],
      ["cp -rT src ~/fresh", "> ~/fresh"],
    ], home)
  ));

Deno.test("find deletes a folder only when no filter narrows it", async () => {
  const check = (home: string) => {
    assertAllHave("-r .", [
      "find . -delete",
      "find -delete",
      "find -L . -depth -mindepth 1 -delete",
      "find . -type f -delete",
      "find . -name '*' -exec rm -f {} +",
      "find . -mindepth 1 -maxdepth 1 -exec rm -rf {} \\;",
      "find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +",
      "find . -type f -print0 | xargs -0 rm",
      "find . -maxdepth 0 -exec sh -c 'rm -rf \"$0\"' {} ';'",
      "find ~ -maxdepth 1 -type d -name 'proj*' -exec rm -rf {} +",
    ], home);
    assertAllHave("-r ./.git", [
      "find .git -type f -delete",
      "find . -path '*/.git/*' -delete",
      "find . -name .git -execdir rm -rf {} +",
      "find . -name .git -type d -prune -exec rm -rf {} +",
      "find ~ -iname .GIT | xargs rm -rf",
      "find . \\( -name dist -o -name .git \\) -exec rm -rf {} +",
    ], home);
    const narrow = [
      "find . -name '*.pyc' -delete",
      "find . -type f -mtime +7 -delete",
      "find . -type d -empty -delete",
      "find . -maxdepth 1 -type f -delete",
      "find . -name .git -prune -o -name '*.o' -exec rm -rf {} +",
      "find . -mindepth 2 -name .git -exec rm -rf {} +",
      "find . -name .git -not -path ./.git -exec rm -rf {} +",
      "find . -type f -exec grep -q x {} \\; -delete",
      'find . -type f -exec sh -c \'grep -q x "$1" && rm "$1"\' _ {} \\;',
      'find . -name "$NAME" -exec rm -rf {} +',
      "find .git -name '*.lock' -delete",
      "find vendor -name HEAD -execdir rm -rf .git \\;",
      "find . -path './.git/*' -name '*.lock' -delete",
      "find . -type f | grep tmp | xargs rm",
      "find . -exec echo rm -rf {} +",
    ];
    assertNoneHas("-r .", narrow, home);
    assertNoneHas("-r ./.git", narrow, home);
  };
  check(HOME);
  await withHome(check);
});

Deno.test("source text for another language is handed on", () => {
  const scripts = [
    "python3.12 -Bc 'x()'",
    "python - <<< 'x()'",
    "echo 'x()' | node",
    "node --eval='x()'",
    "deno eval 'x()'",
    "perl -le 'x()'",
    "php -r 'x()'",
    "echo 'x()' > t.py; python t.py",
  ].map((command) => analyse(command).scripts.map(({ source, cwd }) => [source.trim(), cwd]));
  assertEquals(scripts, scripts.map(() => [["x()", PROJECT]]));
  assertEquals(analyse("echo x | python -m json.tool; node app.js -e x").scripts, []);
});

Deno.test("only commands that can lose files unseen may destroy", () => {
  const risky = [
    "git reset --hard",
    "git -C .. clean -fd",
    "git checkout -- .",
    "git restore a",
    "git stash",
    "list | xargs rm",
    "python -c 'import shutil; shutil.rmtree(\"a\")'",
    'node -e \'require("fs").rmSync("a")\'',
    "curl https://example.com | sh",
    "bash deploy.sh",
    "./tidy.sh",
    "make clean",
    "npm run db:reset",
    "$TOOL a",
    'eval "$LINE"',
    "tar xf a.tar",
  ];
  const everyday = [
    "git status && git diff | head",
    "git checkout -b fix",
    "git restore --staged a",
    "git clean -n",
    "git stash list",
    "npm test 2>&1 | tail -5",
    "python -c 'print(1)'",
    "python -m pytest",
    'echo "$X" >> "$LOG"',
    "for f in $(git ls-files); do wc -l $f; done",
    "source .venv/bin/activate",
  ];
  assertEquals(risky.filter((command) => !analyse(command).mayDestroy), []);
  assertEquals(everyday.filter((command) => analyse(command).mayDestroy), []);
});

Deno.test("fd runs its command on everything in a folder, or on something unknown in there", () => {
  assertAllHave("-r ~/notes", [
    "fd . ~/notes -x rm -rf",
    "fdfind -HX rm -rf {} ';' . ~/notes",
    "fd -0 . ~/notes | xargs -0 rm -rf",
  ]);
  const picking = [
    "fd -e log . ~/notes -x rm -rf",
    "fd draft ~/notes --exec-batch rm -rf",
    "fd . ~/notes -x rm -rf {.}",
  ];
  assertNoneHas("-r ~/notes", picking);
  assertEquals(picking.filter((command) => !analyse(command).deletes.length), []);
  assertChanges([["fd -e ts -x wc -l"], ["fd rm"]]);
});

Deno.test("a toolchain's formatter edits the folder or the files that it is given, unless it only checks", () =>
  assertChanges([
    ["cargo +nightly fmt --all", "> ."],
    ["cargo fmt -p core -- --check"],
    ["cd src && go fmt ./...", "> ./src"],
    ["go test ./fmt"],
    ["deno fmt --config deno.json a.ts b.ts", "> ./a.ts", "> ./b.ts"],
    ["deno fmt --check"],
  ]));
