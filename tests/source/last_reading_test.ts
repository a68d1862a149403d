import { assert, assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { lstatOf, removeIfPresent } from "../../lib/base/files.ts";
import { readSource } from "../../lib/source/mod.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { homeStore } from "../../lib/state/store.ts";
import { inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

const NAMES = ["a", "d/a", "x\ta", "d/é 😀", "-dash", "line\nbreak", "untracked"];
const TRACKED = Object.fromEntries(NAMES.slice(0, -1).map((name) => [name, "start"]));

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

Deno.test("a few edits are hashed without writing the index, to the same hash", () =>
  inScratch(async (scratch) => {
    const { root, index, hash, hashAfresh } = readerIn(scratch);
    Deno.removeSync(`${root}/x\ta`);
    const before = await hash();
    const written = Deno.readFileSync(index);
    writeFiles(root, { "a": "edited", "d/é 😀": "edited", "-dash": "edited", "line\nbreak": "edited" });
    Deno.chmodSync(`${root}/d/a`, 0o755);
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
  return fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), holds), { seed: 7, numRuns: 8 });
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
