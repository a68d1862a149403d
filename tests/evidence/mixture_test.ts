import { assert, assertEquals, assertMatch } from "@std/assert";
import { sleep } from "../../lib/base/deadline.ts";
import { entriesOf, lstatOf, readText } from "../../lib/base/files.ts";
import { runChecks } from "../../lib/evidence/run.ts";
import { requireRunners } from "../support/runners.ts";
import { git, inScratch, REPOSITORY, writeFiles } from "../support/scratch.ts";
import { inProject } from "../support/trees.ts";
import { fixed } from "./mixture_support.ts";

const FIXED = 'grep -q new value || { echo "expected new"; exit 1; }';

const outcome = (run) => run.trusted ? run.results[0].exitCode : run.why;

const manyFiles = (folder) => Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`${folder}/${n}`, ""]));

Deno.test("a plain failure costs one run, then none, and a receipt of the same content none at all", () =>
  inProject({ value: "old" }, async (tree) => {
    const [first, second] = ["a", "b"].map((mark) => `printf ${mark} >> ${tree.root}-runs; ${FIXED}`);
    await runChecks(tree, [{ name: "test", command: second }], { timeoutMs: 60_000 });
    const run = await fixed(tree);
    for (const command of [first, first, second]) assertEquals(outcome(await run(command)), 1);
    assertEquals(readText(`${tree.root}-runs`), "ba");
    assertEquals(outcome(await run(FIXED, { contents: { value: "newer" } })), 0);
  }));

Deno.test("a check that writes, commits or names the real tree reaches only the copy", () =>
  inProject({ value: "old", ".gitignore": "node_modules\nlocal.sh\n" }, async (tree) => {
    const { root } = tree;
    writeFiles(root, { "node_modules/dep/x": "dep", "local.sh": `cd ${root} && echo spoilt > node_modules/dep/x` });
    const run = await fixed(tree);
    const state = () => [git(root, "for-each-ref"), git(root, "status", "-s"), readText(`${root}/node_modules/dep/x`)];
    const before = state();
    const commit = "git -c user.name=A -c user.email=a@example.com commit -q --no-gpg-sign --allow-empty -am x";
    const result = await run(`sh local.sh && ${commit} && git tag t HEAD~ && pwd && grep -q old ${root}/value`);
    assertEquals(outcome(result), 0);
    assertEquals(state(), before);
  }));

Deno.test("shared packages, and their plugins, load the copy's workspace", () =>
  inProject(
    { "lib/package.json": "{}", "lib/index.js": "exports.n = 1", ".gitignore": "node_modules" },
    async (tree) => {
      writeFiles(`${tree.root}/node_modules`, {
        ...manyFiles("large"),
        "plugin/package.json": '{ "peerDependencies": { "own": "*" } }',
        "plugin/index.js": 'module.exports = require("own")',
      });
      Deno.symlinkSync(`${tree.root}/lib`, `${tree.root}/node_modules/own`);
      const run = await fixed(tree, { "lib/index.js": "exports.n = 2" });
      const prints = `node -p 'require("own").n + "," + require("plugin").n'`;
      const result = await run(`test -L node_modules/large && mkdir node_modules/.cache && ${prints}`);
      assertEquals(result.results[0].tail, "1,1\n");
      assertEquals(lstatOf(`${tree.root}/node_modules/.cache`), undefined);
      assertMatch(outcome(await run("true || npm install")), /installs packages/);
    },
  ));

Deno.test("an editable install in an environment outside the tree imports the copy", async () => {
  await requireRunners("pytest");
  await inProject({ "src/own/__init__.py": "n = 1" }, async (tree) => {
    const venv = `${tree.root}-venv`;
    assert(new Deno.Command("python3", { args: ["-m", "venv", "--without-pip", venv] }).outputSync().success);
    writeFiles(`${venv}/lib/${entriesOf(`${venv}/lib`)[0].name}`, { "site-packages/own.pth": `${tree.root}/src\n` });
    const prints = `${venv}/bin/python -c 'import own; print(own.n)'`;
    writeFiles(tree.root, { Makefile: `test:\n\tPYTHONPATH=. ${prints}\n` });
    const run = await fixed(tree, { "src/own/__init__.py": "n = 2" });
    for (const command of [prints, `PYTHONPATH=. ${prints}`]) assertEquals((await run(command)).results[0].tail, "1\n");
    assertMatch(outcome(await run("make test")), /PYTHONPATH/);
  });
});

Deno.test("stale build output is built again, or the run is not trusted", () =>
  inProject({ "value.c": "old", ".gitignore": "dist" }, async (tree) => {
    const run = await fixed(tree, { "value.c": "new" });
    writeFiles(tree.root, { "dist/value": "new" });
    assertEquals(outcome(await run(`mkdir -p dist; cp -n value.c dist/value; cd dist; ${FIXED}`)), 1);
    assertMatch(outcome(await run(`cd dist; ${FIXED}`)), /does not work in a scratch copy.*dist/);
  }));

Deno.test("a file that was compiled beside its source does not stand in for the old source", () =>
  inProject({ "value.ts": "old", ".gitignore": "*.js" }, async (tree) => {
    const run = await fixed(tree, { "value.ts": "new" });
    writeFiles(tree.root, { "value.js": "new", "other.js": "" });
    assertEquals(outcome(await run("test -f other.js")), 0);
    assertMatch(outcome(await run("grep -q new value.js")), /does not work in a scratch copy.*value\.js/);
  }));

Deno.test("a control run tells a broken copy from a silent failure", () =>
  inProject({ value: "old" }, async (tree) => {
    writeFiles(`${tree.root}/..`, { beside: "" });
    const run = await fixed(tree);
    assertEquals(outcome(await run("grep -q new value")), 1);
    assertMatch(outcome(await run("cat ../beside")), /does not work in a scratch copy/);
    assertMatch(outcome(await run("sleep 60", { deadline: Date.now() + 500 })), /ran out of the time/);
  }));

Deno.test("a check that needs an ignored file fails without it", () =>
  inProject({ value: "old", ".gitignore": "local" }, async (tree) => {
    const run = await fixed(tree, { local: "" });
    assertEquals(outcome(await run("test -f local")), 0);
    assertEquals(outcome(await run("test -f local", { withoutIgnored: ["local"] })), 1);
  }));

Deno.test("the scratch folder goes when its process is killed", () =>
  inScratch(async (folder) => {
    const script = `import { inScratchFolder } from "${REPOSITORY}/lib/evidence/mixture/scratch.ts";
      await inScratchFolder("/none", new Map([["TMPDIR", "${folder}"]]), async () => {
        console.log("made");
        await new Promise((resolve) => setTimeout(resolve, 600_000));
      });`;
    const child = new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd: REPOSITORY, stdout: "piped" })
      .spawn();
    for await (const _ of child.stdout) break;
    assertEquals(entriesOf(folder).length, 1);
    child.kill("SIGKILL");
    await child.status;
    for (let tries = 0; tries < 600 && entriesOf(folder).length > 0; tries++) await sleep(100);
    assertEquals(entriesOf(folder), []);
  }));
