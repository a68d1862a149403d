import { assertEquals, assertRejects } from "@std/assert";
import { LATE, setTimersAfter, within } from "../../lib/base/deadline.ts";

Deno.test("within gives the result, the failure or LATE, and a failure that comes late troubles nobody", async () => {
  assertEquals(await within(60_000, Promise.resolve("done")), "done");
  await assertRejects(() => within(60_000, Promise.reject(new Error("broke"))), Error, "broke");
  const { promise, reject } = Promise.withResolvers();
  assertEquals(await within(1, promise), LATE);
  reject(new Error("too late"));
});

Deno.test("a timer that is set late waits only for the time that is left", async () => {
  const turn = Promise.withResolvers();
  setTimersAfter(turn.promise);
  const waiting = within(3_600_000, new Promise(() => {}));
  const anHourOn = performance.now() + 3_600_000;
  performance.now = () => anHourOn;
  try {
    turn.resolve();
    assertEquals(await waiting, LATE);
  } finally {
    delete performance.now;
  }
});
