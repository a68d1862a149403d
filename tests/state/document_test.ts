import { assert, assertEquals, assertFalse, assertRejects, assertThrows } from "@std/assert";
import * as z from "zod/mini";
import { acquireLock, isLocked, LockBusyError } from "../../lib/lock.ts";
import { Document } from "../../lib/state/document.ts";
import { Journal } from "../../lib/state/journal.ts";
import { fileKey } from "../../lib/state/keys.ts";
import { projectStore, StateError } from "../../lib/state/store.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";

const COUNTER = { version: 1, schema: () => z.object({ n: z._default(z.number(), 0) }) };
const counterIn = (folder: string) => new Document(projectStore(folder), "a/counter.json", COUNTER);

Deno.test("updates at once lose nothing, and the file carries its format", () =>
  inScratch(async (folder) => {
    const counter = counterIn(folder);
    assertEquals([counter.read(), [...Deno.readDirSync(folder)]], [undefined, []]);
    await Promise.all([1, 2, 3, 4].map(() => counter.update((value) => value.n++)));
    assertEquals(Deno.readTextFileSync(counter.path), '{"format":1,"n":4}\n');
    assertEquals(Deno.readTextFileSync(`${folder}/.belay/.gitignore`), "*\n");
  }));

Deno.test("a change that throws stores nothing", () =>
  inScratch(async (folder) => {
    const counter = counterIn(folder);
    await counter.update((value) => value.n = 1);
    const failing = (value: { n: number }) => {
      value.n = 2;
      throw new RangeError("no");
    };
    await assertRejects(() => counter.update(failing), RangeError);
    assertEquals(counter.read(), { n: 1 });
  }));

Deno.test("a damaged or newer file is named and never overwritten", () =>
  inScratch(async (folder) => {
    const causes = {
      "": "damaged",
      "null": "no format",
      '{"format":1,"n":"x"}': "(n: ",
      '{"format":2}': "newer Belay",
    };
    for (const [content, cause] of Object.entries(causes)) {
      writeFiles(folder, { ".belay/a/counter.json": content });
      assertThrows(() => counterIn(folder).read(), StateError, cause);
      await assertRejects(() => counterIn(folder).update((value) => value.n++), StateError, cause);
      assertEquals(Deno.readTextFileSync(`${folder}/.belay/a/counter.json`), content);
    }
  }));

Deno.test("no name leaves its store", () => {
  assertThrows(() => projectStore("/nowhere").path("../x"), StateError, "lies outside");
  for (const id of ["../../x", "..", "a/b", "", "x".repeat(300)]) assert(/^_[0-9a-f]{16}$/.test(fileKey(id)));
});

Deno.test("a held lock is seen, and waiting for it ends", () =>
  inScratch(async (folder) => {
    const path = `${folder}/lock`;
    assertFalse(await isLocked(path));
    const lock = await acquireLock(path);
    assert(await isLocked(path, 10));
    await assertRejects(() => acquireLock(path, 10), LockBusyError, path);
    lock.release();
    (await acquireLock(path, 60_000)).release();
  }));

Deno.test("a journal stays bounded, keeps its newest entries and passes over a torn line", () =>
  inScratch(async (folder) => {
    const journal = new Journal(projectStore(folder), "log.jsonl", COUNTER);
    for (let n = 0; n < 600; n++) await journal.append({ n, padding: "x".repeat(1000) } as { n: number });
    Deno.writeTextFileSync(`${folder}/.belay/log.jsonl`, '\n{"format":1,"n', { append: true });
    await journal.append({ n: 600 });
    const kept = journal.read().map(({ n }) => n);
    assert(kept.length > 100 && kept.length < 300);
    assertEquals(kept.slice(-2), [599, 600]);
  }));

Deno.test("a wait for a lock goes on while the queue moves, and is not repeated once given up", () =>
  inScratch(async (folder) => {
    const path = `${folder}/lock`;
    const holder = await acquireLock(path);
    let asked = 0;
    await assertRejects(() => acquireLock(path, { waitMs: 1, isMoving: () => ++asked < 3 }), LockBusyError);
    await assertRejects(() => acquireLock(path, { waitMs: 1, isMoving: () => ++asked < 9 }), LockBusyError);
    assertEquals(asked, 3);
    holder.release();
    (await acquireLock(path, 60_000)).release();
  }));
