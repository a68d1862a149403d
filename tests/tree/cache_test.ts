import { assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { lstatOf, removeIfPresent } from "../../lib/base/files.ts";
import { readSource } from "../../lib/tree/source.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { homeStore } from "../../lib/state/store.ts";
import { git, inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

const NAMES = ["a", "d/a", "x\ta", "d/é 😀", "-dash", "line\nbreak", "untracked", "d/new", "\uffee"];
const TRACKED = Object.fromEntries(NAMES.slice(0, -3).map((name) => [name, "start"]));

function readerIn(scratch) {
  const root = `${scratch}/project`;
  makeRepository(root, TRACKED);
  const envOf = (home) => new Map([["HOME", `${scratch}/${home}`], ["PATH", Deno.env.get("PATH")]]);
  const readWith = (env) => readSource(root, homeStore(env), env);
  const hashWith = async (env) => (await readWith(env)).hash();
  return {
    root,
    index: homeStore(envOf("home")).path(`source/${folderKey(root)}/index`),
    read: () => readWith(envOf("home")),
    hash: () => hashWith(envOf("home")),
    hashAfresh: () => hashWith(envOf(crypto.randomUUID())),
  };
}

Deno.test("a few edited, added and removed files give the hash of a first reading", () =>
  inScratch(async (scratch) => {
    const { root, hash, hashAfresh } = readerIn(scratch);
    Deno.removeSync(`${root}/x\ta`);
    writeFiles(root, { untracked: "start" });
    const before = await hash();
    writeFiles(root, { "a": "edited", "d/é 😀": "edited", "-dash": "edited", "line\nbreak": "edited" });
    writeFiles(root, { "!first": "new", "d/b": "new", "😀 last": "new" });
    Deno.chmodSync(`${root}/d/a`, 0o755);
    Deno.removeSync(`${root}/-dash`);
    Deno.removeSync(`${root}/untracked`);
    const after = await hash();
    assertNotEquals(after, before);
    assertEquals(after, await hashAfresh());
  }));

Deno.test("after any changes, the hash is that of a first reading", () => {
  const changes = {
    edit: (path) => (removeIfPresent(path), Deno.writeTextFileSync(path, "edited")),
    restore: (path) => (removeIfPresent(path), Deno.writeTextFileSync(path, "start")),
    remove: removeIfPresent,
    chmod: (path) => lstatOf(path)?.isFile && Deno.chmodSync(path, 0o755),
    link: (path) => (removeIfPresent(path), Deno.symlinkSync("start", path)),
    stage: (path) => git(path.slice(0, path.indexOf("/project/") + 8), "add", "-A"),
    ignore: (path) => Deno.writeTextFileSync(path.replace(/\/project\/.*/s, "/project/.gitignore"), "untracked\nnew\n"),
    folder: (path) => (removeIfPresent(path), writeFiles(path, { inner: "start" })),
  };
  const step = fc.tuple(fc.constantFrom("edit", "edit", ...Object.keys(changes)), fc.constantFrom(...NAMES));
  const holds = (steps) =>
    inScratch(async (scratch) => {
      const { root, hash, hashAfresh } = readerIn(scratch);
      await hash();
      for (const [change, name] of steps) {
        changes[change](`${root}/${name}`);
        assertEquals(await hash(), await hashAfresh(), `${change} ${name}`);
      }
    });
  return fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), holds), { seed: 7, numRuns: 12 });
});

/** A submodule with a repository inside it, an untracked repository, and a submodule that is not checked out. */
function addNested(root) {
  for (const folder of ["module", "module/inner", "clone"]) makeRepository(`${root}/${folder}`, { a: "start" });
  const commit = git(root, "rev-parse", "HEAD").trim();
  for (const name of ["module", "absent"]) {
    git(root, "update-index", "--add", "--cacheinfo", `160000,${commit},${name}`);
  }
  Deno.mkdirSync(`${root}/absent`);
}

Deno.test("changes in submodules and nested repositories give the hash of a first reading", () =>
  inScratch(async (scratch) => {
    const { root, read, hash, hashAfresh } = readerIn(scratch);
    addNested(root);
    const before = await hash();
    writeFiles(root, { "module/a": "edited", "module/inner/new": "new", "clone/new": "new" });
    Deno.removeSync(`${root}/clone/a`);
    assertNotEquals(await hash(), before);
    assertEquals(await hash(), await hashAfresh());
    assertEquals(await (await read()).untracked(), new Set(["clone/new", "module/inner/new"]));
  }));

Deno.test("whatever becomes of a nested repository, the hash is that of a first reading", () => {
  const changes = {
    add: (folder) => writeFiles(folder, { new: "new", "node_modules/a": "new" }),
    remove: removeIfPresent,
    empty: (folder) => (removeIfPresent(folder), Deno.mkdirSync(folder, { recursive: true })),
    create: (folder) => (removeIfPresent(folder), makeRepository(folder, { b: "start" })),
    flatten: (folder) => removeIfPresent(`${folder}/.git`),
    break: (folder) => lstatOf(`${folder}/.git`) && writeFiles(folder, { ".git/index": "damaged" }),
    ignore: (_, root) => writeFiles(root, { ".git/info/exclude": "clone\nmodule\n" }),
    untrack: (_, root) => git(root, "update-index", "--force-remove", "module", "absent"),
  };
  const folder = fc.constantFrom("module", "module/inner", "clone", "absent");
  const step = fc.tuple(fc.constantFrom(...Object.keys(changes)), folder);
  const holds = (steps) =>
    inScratch(async (scratch) => {
      const { root, hash, hashAfresh } = readerIn(scratch);
      addNested(root);
      await hash();
      for (const [change, name] of steps) {
        changes[change](`${root}/${name}`, root);
        assertEquals(await hash(), await hashAfresh(), `${change} ${name}`);
      }
    });
  const examples = [[[["ignore", "clone"], ["untrack", "module"], ["create", "absent"]]]];
  return fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 4 }), holds), {
    seed: 7,
    numRuns: 12,
    examples,
  });
});

Deno.test("a deleted file that is back, a lost index and a damaged one each give the hash of a first reading", () =>
  inScratch(async (scratch) => {
    const { root, index, hash, hashAfresh } = readerIn(scratch);
    Deno.removeSync(`${root}/a`);
    await hash();
    const mishaps = [
      () => {},
      () => Deno.removeSync(index),
      () => Deno.writeTextFileSync(index, "damaged"),
    ];
    for (const [turn, mishap] of mishaps.entries()) {
      mishap();
      writeFiles(root, { a: `edit ${turn}` });
      assertEquals(await hash(), await hashAfresh(), `${mishap}`);
    }
  }));
