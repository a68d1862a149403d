import { assert, assertEquals, assertFalse, assertNotEquals, assertRejects } from "@std/assert";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf, lstatOf } from "../../lib/base/files.ts";
import { readSource } from "../../lib/tree/source.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { homeStore, projectStore } from "../../lib/state/store.ts";
import { git, inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

function projectIn(scratch: string) {
  const root = `${scratch}/project`;
  const env = new Map([["HOME", `${scratch}/home`], ["PATH", Deno.env.get("PATH")!]]);
  const read = (tree = root) => readSource(tree, homeStore(env), env);
  return {
    scratch,
    root,
    env,
    read,
    hash: async (tree = root) => (await read(tree)).hash(),
    paths: async () => [...(await (await read()).files()).keys()],
  };
}

function test(name: string, files: Record<string, string>, body: (project: ReturnType<typeof projectIn>) => unknown) {
  Deno.test(name, () =>
    inScratch((scratch) => {
      makeRepository(`${scratch}/project`, files);
      return body(projectIn(scratch));
    }));
}

test("staging and committing change nothing", { "a.txt": "a", "b.txt": "b" }, async ({ root, hash }) => {
  writeFiles(root, { "a.txt": "changed", "new.txt": "new" });
  Deno.removeSync(`${root}/b.txt`);
  const before = await hash();
  git(root, "add", "-A");
  assertEquals(await hash(), before);
  git(root, "commit", "-qm", "Next");
  assertEquals(await hash(), before);
});

test("each kind of edit counts, and undoing it brings the hash back", { "d/a": "one\n" }, async ({ root, hash }) => {
  const file = `${root}/d/a`;
  const original = await hash();
  const edits = [
    () => Deno.writeTextFileSync(file, "two\n"),
    () => Deno.chmodSync(file, 0o755),
    () => Deno.removeSync(file),
    () => (Deno.removeSync(file), Deno.symlinkSync("one\n", file)),
    () => (Deno.removeSync(file), writeFiles(file, { inner: "one\n" })),
    () => (Deno.removeSync(`${root}/d`, { recursive: true }), Deno.symlinkSync(".", `${root}/d`)),
  ];
  for (const edit of edits) {
    edit();
    assertNotEquals(await hash(), original, String(edit));
    Deno.removeSync(`${root}/d`, { recursive: true });
    writeFiles(root, { "d/a": "one\n" });
    assertEquals(await hash(), original, String(edit));
  }
});

test("line ends count whatever git would convert", { ".gitattributes": "* text=auto\n", a: "x\n" }, async (project) => {
  git(project.root, "config", "core.autocrlf", "true");
  const before = await project.hash();
  writeFiles(project.root, { a: "x\r\n" });
  assertNotEquals(await project.hash(), before);
});

test("ignored files count only if tracked", { "kept.log": "" }, async ({ scratch, root, paths, read }) => {
  writeFiles(scratch, { "home/.config/git/ignore": "*.swp\n" });
  writeFiles(root, { "a.log": "", "b.swp": "", "c.tmp": "", "sub/.belay/x": "" });
  assertEquals(await paths(), ["a.log", "c.tmp", "kept.log"]);
  writeFiles(root, { ".gitignore": "*.log\n", ".git/info/exclude": "*.tmp\n" });
  git(root, "add", "sub");
  assertEquals(await paths(), [".gitignore", "kept.log"]);
  assertEquals(await (await read()).untracked(), new Set([".gitignore"]));
});

test("index flags hide no edit", { a: "1", b: "1" }, async ({ root, hash }) => {
  git(root, "update-index", "--assume-unchanged", "a");
  git(root, "update-index", "--skip-worktree", "b");
  for (const name of ["a", "b"]) {
    const before = await hash();
    writeFiles(root, { [name]: "2" });
    assertNotEquals(await hash(), before);
  }
});

test("files in submodules and nested repositories count", {}, async ({ root, hash, paths }) => {
  makeRepository(`${root}/module`, { a: "1", ".gitignore": "out\n" });
  git(root, "-c", "advice.addEmbeddedRepo=false", "add", "module");
  writeFiles(root, { "fresh/b": "1", "module/out": "" });
  git(`${root}/fresh`, "init", "-q");
  assertEquals(await paths(), ["fresh/b", "module/.gitignore", "module/a"]);
  const before = await hash();
  writeFiles(root, { "module/a": "2" });
  assertNotEquals(await hash(), before);
});

test(
  "the same files have one hash anywhere, through either cache",
  { a: "1" },
  async ({ scratch, root, env, hash }) => {
    git(root, "worktree", "add", "-q", `${scratch}/linked`);
    writeFiles(scratch, { "plain/a": "1", "plain/node_modules/x/y.js": "", "unborn/a": "1" });
    git(`${scratch}/unborn`, "init", "-q");
    const expected = await (await readSource(root, projectStore(root), env)).hash();
    for (const name of ["project", "linked", "plain", "unborn"]) {
      assertEquals(
        await hash(`${scratch}/${name}`),
        expected,
      );
    }
  },
);

test("excluded paths are as if absent", { a: "1" }, async ({ root, read, hash }) => {
  const before = await hash();
  writeFiles(root, { "made by a check": "" });
  assertEquals(await (await read()).hash(["made by a check"]), before);
  assertEquals([...(await (await read()).files(["a", "absent"])).keys()], ["a"]);
});

test("odd names work", {}, async ({ root, paths, hash }) => {
  const names = ['"q"', "-n", ":(top)*", "a\tb\nc", "back\\slash", "git~1", "日本語", "\ufeffmark"];
  for (const name of names) Deno.writeTextFileSync(`${root}/${name}`, "");
  assertEquals(await paths(), names);
  if (Deno.build.os !== "linux") return;
  const append = () => new Deno.Command("sh", { args: ["-c", `echo x >> "$(printf 'caf\\351')"`], cwd: root }).output();
  await append();
  const before = await hash();
  await append();
  assertNotEquals(await hash(), before);
});

test("nothing that the project names runs, and its git folder stays as it is", { a: "1" }, async (project) => {
  const { scratch, root, env } = project;
  writeFiles(root, { ".gitattributes": "* filter=x diff=x\n", trap: `#!/bin/sh\ntouch ${scratch}/ran\n`, a: "2" });
  for (const key of ["core.fsmonitor", "filter.x.clean", "diff.x.textconv"]) git(root, "config", key, `${root}/trap`);
  env.set("GIT_INDEX_FILE", `${scratch}/ran`);
  const index = Deno.readFileSync(`${root}/.git/index`);
  await project.hash();
  assertFalse(lstatOf(`${scratch}/ran`));
  assertEquals(Deno.readFileSync(`${root}/.git/index`), index);
});

test("concurrent callers agree, over a damaged cache too, and leave no litter", { a: "1" }, async (project) => {
  const expected = await project.hash();
  const cache = homeStore(project.env).path(`source/${folderKey(project.root)}`);
  writeFiles(cache, { index: "damaged", "tmp-killed/index.lock": "" });
  const hashes = await Promise.all(Array.from({ length: 6 }, () => project.hash()));
  assert(hashes.every((hash) => hash === expected));
  assertEquals(entriesOf(cache).map(({ name }) => name).sort(), ["index", "lock"]);
});

test("a home folder and the file system's root are refused", {}, async ({ scratch, read }) => {
  for (const folder of [`${scratch}/home`, "/"]) await assertRejects(() => read(folder), BelayError, "no project");
});

test(
  "a linked worktree inside the tree is no part of it, even once git has staged it",
  { a: "1" },
  async ({ root, hash }) => {
    const before = await hash();
    git(root, "worktree", "add", "-q", "trees/linked");
    assertEquals(await hash(), before);
    writeFiles(root, { "trees/linked/a": "2" });
    git(root, "add", "-A");
    assertEquals(await hash(), before);
  },
);

test("a tree has the hash that format 1 stored for it", { "a.txt": "a", "d/é.sh": "b" }, async ({ root, hash }) => {
  Deno.chmodSync(`${root}/d/é.sh`, 0o755);
  Deno.symlinkSync("a.txt", `${root}/link`);
  assertEquals(await hash(), "85cf402a496c20a6657ad6892e9dac5dc6d618e75ec97791a5f0f03deea23da3");
});
