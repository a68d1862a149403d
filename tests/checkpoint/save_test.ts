import { assert, assertEquals, assertFalse, assertRejects } from "@std/assert";
import { sleep } from "../../lib/base/deadline.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { readAttachment } from "../../lib/checkpoint/extras.ts";
import { projectAround } from "../../lib/checkpoint/project.ts";
import { isPruneDue, prune } from "../../lib/checkpoint/prune.ts";
import { savePartial } from "../../lib/checkpoint/partial.ts";
import { saveCheckpoint } from "../../lib/checkpoint/save.ts";
import { Vault } from "../../lib/checkpoint/vault.ts";
import { makeRepository, writeFiles } from "../support/scratch.ts";
import { contentsOf, pathWithWaitingGit, testVault } from "./support.ts";

const noise = (bytes: number) => crypto.getRandomValues(new Uint8Array(bytes));

testVault("an unchanged tree stores nothing new", { a: "1", b: "1" }, async ({ root, vault, save, remove }) => {
  const first = await save();
  const objects = contentsOf(vault.objects);
  assertEquals((await save()).id, first.id);
  assertEquals(contentsOf(vault.objects), objects);
  writeFiles(root, { a: "2", c: "1" });
  remove("b");
  assertEquals((await save()).changes, { added: 1, changed: 1, removed: 1, paths: ["a", "b", "c"] });
});

testVault("an attachment comes back as it was", {}, async ({ vault }) => {
  const attachment = new Map([["a/b c.json", noise(50)], ["@facts", noise(5)]]);
  const { checkpoint } = await saveCheckpoint(vault, { why: "test", attach: () => attachment });
  assertEquals(await vault.read((shadow) => readAttachment(shadow, checkpoint, () => true)), attachment);
});

testVault("many files at once, and deleted objects, still give a whole checkpoint", {}, async (bench) => {
  const { root, vault, save, restore, remove } = bench;
  writeFiles(root, Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`many/${n}`, `file ${n}`])));
  await save();
  Deno.removeSync(vault.objects, { recursive: true });
  writeFiles(root, { other: "" });
  const before = contentsOf(root);
  const checkpoint = await save();
  assertEquals((await prune(vault)).removed, 1);
  remove("many");
  await restore(checkpoint);
  assertEquals(contentsOf(root), before);
});

testVault(
  "a tree far over the store's limit is refused before anything is stored",
  {},
  async ({ root, vault, save }) => {
    for (let n = 0; n < 30; n++) writeFiles(root, { [n]: "x".repeat(99_000) });
    await assertRejects(save, BelayError, "max_store_mb");
    assertEquals(contentsOf(vault.objects), {});
  },
);

testVault("age counts from when a checkpoint was superseded", {}, async ({ root, vault, save, restore, read }) => {
  for (const content of ["expired", "stood until now"]) {
    writeFiles(root, { a: content });
    await save();
  }
  await vault.catalogue.update((catalogue) => {
    catalogue.prunedAt = 1;
    for (const checkpoint of catalogue.checkpoints) checkpoint.at = 1;
  });
  writeFiles(root, { a: "present" });
  await save();
  assert(isPruneDue(vault));
  assertEquals((await prune(vault)).removed, 1);
  assertFalse(isPruneDue(vault));
  await restore(vault.list().at(-1)!);
  assertEquals(read("a"), "stood until now");
});

testVault("the oldest go until the store fits, and so do unused vaults", {}, async ({ root, vault, save }) => {
  for (let n = 0; n < 10; n++) {
    for (const name of ["a", "b"]) Deno.writeFileSync(`${root}/${name}`, noise(65_000));
    await save();
  }
  const unused = `${vault.folder}-unused`;
  writeFiles(unused, { "catalogue.json": "", lock: "" });
  Deno.utimeSync(unused, 1, 1);
  const [newest] = vault.list();
  const { removed, bytes } = await prune(vault);
  assert(removed > 0 && bytes <= vault.limits.maxStoreBytes);
  assertEquals(vault.list()[0], newest);
  assertFalse(lstatOf(unused));
});

testVault("pruning is due as soon as the store is over its limit", {}, async ({ root, vault, save }) => {
  for (let n = 0; n < 30; n++) {
    Deno.writeFileSync(`${root}/binary`, noise(65_000));
    await save();
    if (isPruneDue(vault)) await prune(vault);
    const files = Object.keys(contentsOf(vault.objects));
    const bytes = files.reduce((sum, name) => sum + Deno.statSync(`${vault.objects}/${name}`).size, 0);
    assert(bytes <= vault.limits.maxStoreBytes * 1.02, `${bytes} bytes after ${n} rewrites`);
  }
});

testVault("checkpoints are taken while pruning runs, and outlive it", {}, async (bench) => {
  const { scratch, root, vault, save, restore, read } = bench;
  for (const content of ["expired", "kept"]) {
    writeFiles(root, { a: content });
    await save();
  }
  await vault.catalogue.update(({ checkpoints }) => checkpoints.forEach((checkpoint) => checkpoint.at = 1));
  const env = new Map([["HOME", vault.env.get("HOME")!], [
    "PATH",
    pathWithWaitingGit(`${scratch}/bin`, "pack-objects"),
  ]]);
  const pruning = prune(new Vault(root, env, vault.limits));
  while (!lstatOf(`${scratch}/bin/waiting`)) await sleep(10);
  // Git does not store this content again, and pruning has already decided against it.
  writeFiles(root, { a: "expired" });
  const whole = await save();
  writeFiles(root, { a: "partial" });
  const partial = await savePartial(vault, { why: "test", hasUnknownTargets: true });
  writeFiles(root, { a: "last" });
  await save();
  writeFiles(scratch, { "bin/go": "" });
  assertEquals((await pruning).removed, 1);
  await restore(whole);
  assertEquals(read("a"), "expired");
  await restore(partial);
  assertEquals(read("a"), "partial");
});

testVault("only projects are covered", { "src/a": "" }, async ({ scratch, root, vault, save, remove }) => {
  makeRepository(`${scratch}/home`, { "package.json": "{}", "Downloads/x": "", "tool/go.mod": "", "tool/cmd/x": "" });
  const around = (folder: string) => projectAround(folder, vault.env);
  for (const folder of ["/", scratch, `${scratch}/home`, `${scratch}/home/Downloads`]) assertFalse(around(folder));
  assertEquals(around(`${scratch}/home/tool/cmd`), `${scratch}/home/tool`);
  await save();
  remove(".git");
  assertEquals(around(`${root}/src`), root);
});
