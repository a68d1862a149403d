import { assert, assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { lstatOf, removeIfPresent } from "../../lib/base/files.ts";
import { readSource } from "../../lib/source/mod.ts";
import { changedNames } from "../../lib/source/names.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { homeStore } from "../../lib/state/store.ts";
import { git, inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

const NAMES = ["a", "d/a", "x\ta", "d/é 😀", "-dash", "line\nbreak", "untracked", "d/new", "\uffee"];
const TRACKED = Object.fromEntries(NAMES.slice(0, -3).map((name) => [name, "start"]));

function readerIn(scratch) {
  const root = `${scratch}/project`;
  makeRepository(root, TRACKED);
  const envOf = (home) => new Map([["HOME", `${scratch}/${home}`], ["PATH", Deno.env.get("PATH")]]);
  const hashWith = async (env) => (await readSource(root, homeStore(env), env)).hash();
  return {
    root,
    index: homeStore(envOf("home")).path(`source/${folderKey(root)}/index`),
    hash: () => hashWith(envOf("home")),
    hashAfresh: () => hashWith(envOf(crypto.randomUUID())),
  };
}

Deno.test("a few edited, added and removed files are hashed without writing the index, to the same hash", () =>
  inScratch(async (scratch) => {
    const { root, index, hash, hashAfresh } = readerIn(scratch);
    Deno.removeSync(`${root}/x\ta`);
    writeFiles(root, { untracked: "start" });
    const before = await hash();
    const written = Deno.readFileSync(index);
    writeFiles(root, { "a": "edited", "d/é 😀": "edited", "-dash": "edited", "line\nbreak": "edited" });
    writeFiles(root, { "!first": "new", "d/b": "new", "😀 last": "new" });
    Deno.chmodSync(`${root}/d/a`, 0o755);
    Deno.removeSync(`${root}/-dash`);
    Deno.removeSync(`${root}/untracked`);
    const after = await hash();
    assertNotEquals(after, before);
    assertEquals(after, await hashAfresh());
    assertEquals(Deno.readFileSync(index), written);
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

Deno.test("a deleted file that is back, a lost index and a damaged note each lead to a full reading", () =>
  inScratch(async (scratch) => {
    const { root, index, hash, hashAfresh } = readerIn(scratch);
    Deno.removeSync(`${root}/a`);
    await hash();
    const mishaps = [
      () => {},
      () => Deno.removeSync(index),
      () => Deno.writeTextFileSync(index, "damaged"),
      () => Deno.truncateSync(`${index}.entries`, lstatOf(`${index}.entries`).size - 1),
      () => Deno.truncateSync(`${index}.entries`),
    ];
    for (const [turn, mishap] of mishaps.entries()) {
      assert(lstatOf(`${index}.entries`));
      mishap();
      writeFiles(root, { a: `edit ${turn}` });
      assertEquals(await hash(), await hashAfresh(), `${mishap}`);
    }
  }));

Deno.test("two listings differ by the names that only one has, in whatever order and however often", async () => {
  const names = fc.array(fc.constantFrom("a", "aa", "a/a", "ab", "b", "ba", "é", "😀", "😁"), { maxLength: 7 });
  const listing = (some) => new TextEncoder().encode(some.map((name) => `${name}\0`).join(""));
  const only = (some, others) => [...new Set(some)].filter((name) => !others.includes(name)).sort();
  const holds = (start, before, after, end) => {
    const [old, fresh] = [before, after].map((middle) => [...start, ...middle, ...end]);
    const { gone, added } = changedNames(listing(old), listing(fresh), 100);
    assertEquals([gone.sort(), added.sort()], [only(old, fresh), only(fresh, old)]);
  };
  await fc.assert(fc.property(names, names, names, names, holds), { seed: 7, numRuns: 2000 });
  assertEquals(changedNames(listing([]), listing(["a", "b"]), 1), undefined);
  assertEquals(changedNames(new Uint8Array([0xfe, 0]), new Uint8Array([0xff, 0]), 1), undefined);
});
