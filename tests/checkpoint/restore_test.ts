import { assertEquals, assertFalse, assertRejects } from "@std/assert";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf, lstatOf } from "../../lib/base/files.ts";
import { git, makeRepository, writeFiles } from "../support/scratch.ts";
import { contentsOf, testVault } from "./support.ts";

const CONVERTING = { ".gitattributes": "* text eol=crlf ident\n", "a.txt": "$Id$\n" };

testVault("every byte, mode and link comes back, without the project's git", CONVERTING, async (bench) => {
  const { root, save, restore, remove } = bench;
  writeFiles(root, { "run.sh": "#!/bin/sh\n", "deep/er/mixed": "a\r\nb\n", key: "k", ":odd\n'name*": "", empty: "" });
  Deno.writeFileSync(`${root}/binary`, Uint8Array.of(0, 255, 13, 10));
  Deno.chmodSync(`${root}/key`, 0o600);
  Deno.symlinkSync("nowhere", `${root}/link`);
  makeRepository(`${root}/nested`, { inner: "i" });
  const before = contentsOf(root);
  const checkpoint = await save();
  entriesOf(root).forEach(({ name }) => remove(name));
  await restore(checkpoint);
  assertEquals(contentsOf(root), before);
});

testVault(
  "files made since go, with their emptied folders, and kinds change back",
  { f: "1", "d/x": "1" },
  async (bench) => {
    const { root, save, restore, remove } = bench;
    const before = contentsOf(root);
    const checkpoint = await save();
    ["f", "d"].forEach(remove);
    writeFiles(root, { "f/inner": "", d: "", "new/deep/file": "", ":(top)new": "" });
    await restore(checkpoint);
    assertEquals(contentsOf(root), before);
    assertFalse(lstatOf(`${root}/new`));
  },
);

testVault("paths limit a restore", { "a/1": "old", "b/1": "old" }, async ({ root, save, restore, read }) => {
  const checkpoint = await save();
  writeFiles(root, { "a/1": "new", "a/2": "new", "b/1": "new" });
  await restore(checkpoint, "a");
  assertEquals([read("a/1"), lstatOf(`${root}/a/2`), read("b/1")], ["old", undefined, "new"]);
  await assertRejects(() => restore(checkpoint, "typo"), BelayError, 'has no "typo"');
});

testVault("what was ignored then stays, though the rules are gone", { ".gitignore": ".env\nout/\n" }, async (bench) => {
  const { root, save, restore, remove } = bench;
  writeFiles(root, { ".env": "secret", ".git/info/exclude": "*.private\n", "a.private": "" });
  const checkpoint = await save();
  [".gitignore", ".git"].forEach(remove);
  writeFiles(root, { "out/made-later": "" });
  assertEquals((await restore(checkpoint)).spared, [".env", "a.private", "out/made-later"]);
  assertEquals(Object.keys(contentsOf(root)).sort(), [".env", ".gitignore", "a.private", "out/made-later"]);
});

testVault("what is ignored now is not overwritten, even where it is in the way", {}, async (bench) => {
  const { root, save, restore, remove, read } = bench;
  writeFiles(root, { notes: "old", file: "old", "folder/x": "old" });
  const checkpoint = await save();
  ["file", "folder"].forEach(remove);
  writeFiles(root, { ".gitignore": "notes\nfolder\n*.o\n", notes: "new", "file/a.o": "new", folder: "new" });
  assertEquals((await restore(checkpoint)).spared, ["file", "folder/x", "notes"]);
  assertEquals(["notes", "file/a.o", "folder"].map(read), ["new", "new", "new"]);
});

testVault("a file that is too large, then or now, is left alone", { grows: "small" }, async (bench) => {
  const { root, save, restore, read } = bench;
  const huge = "x".repeat(100_001);
  writeFiles(root, { shrinks: huge });
  const checkpoint = await save();
  assertEquals(checkpoint.skipped, ["shrinks"]);
  writeFiles(root, { shrinks: "small", grows: huge });
  await restore(checkpoint);
  assertEquals([read("shrinks"), read("grows")], ["small", huge]);
});

testVault("nothing is written through a link", { "d/x": "old", f: "old" }, async (bench) => {
  const { scratch, root, save, restore, remove, read } = bench;
  const checkpoint = await save();
  writeFiles(scratch, { "outside/x": "theirs" });
  ["d", "f"].forEach(remove);
  Deno.symlinkSync(`${scratch}/outside`, `${root}/d`);
  Deno.symlinkSync(`${scratch}/outside/x`, `${root}/f`);
  await restore(checkpoint);
  assertEquals(["d/x", "f", "../outside/x"].map(read), ["old", "old", "theirs"]);
});

testVault("the project's git folder is never touched", { a: "1" }, async ({ root, save, restore }) => {
  writeFiles(root, { a: "staged" });
  git(root, "add", "a");
  const before = contentsOf(`${root}/.git`);
  const checkpoint = await save();
  writeFiles(root, { a: "2" });
  await restore(checkpoint);
  assertEquals(contentsOf(`${root}/.git`), before);
});
