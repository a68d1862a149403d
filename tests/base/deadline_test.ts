import { assertEquals, assertRejects } from "@std/assert";
import { LATE, within } from "../../lib/base/deadline.ts";

Deno.test("within gives the result, the failure or LATE, and a failure that comes late troubles nobody", async () => {
  assertEquals(await within(60_000, Promise.resolve("done")), "done");
  await assertRejects(() => within(60_000, Promise.reject(new Error("broke"))), Error, "broke");
  const { promise, reject } = Promise.withResolvers();
  assertEquals(await within(1, promise), LATE);
  reject(new Error("too late"));
});
